// Command branches writes a CUDA program of random kernels, whose branches are some uniform and some divergent.
// The program runs each on the device and on the host, and fails if they differ. That tests a code generator.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

const head = `#include <cstdio>
#include <cstring>

// Every operation on these is exact, so no two machines may differ.
struct __align__(16) State { float f[4]; unsigned u[4]; };
constexpr unsigned kThreads = 96, kChoices = 12;
`

const tail = `
template <void (*kStep)(State&, unsigned, unsigned)>
__global__ void apply(State* states, unsigned uniform) {
  State s = states[threadIdx.x];
  kStep(s, uniform, threadIdx.x);
  states[threadIdx.x] = s;
}

int failures = 0;
unsigned digest = 0;

template <void (*kStep)(State&, unsigned, unsigned)>
void check(int number, State* device) {
  static State want[kChoices * kThreads], got[kChoices * kThreads];
  for (unsigned i = 0; i < kChoices * kThreads; ++i) want[i] = {{1.f + i, 2.5f, -3.f - i %% 7, 4.25f}, {i * 2654435761u, i / 3, 7, ~i}};
  cudaMemcpy(device, want, sizeof want, cudaMemcpyHostToDevice);
  for (unsigned choice = 0; choice < kChoices; ++choice) apply<kStep><<<1, kThreads>>>(device + choice * kThreads, choice);
  const cudaError_t status = cudaMemcpy(got, device, sizeof got, cudaMemcpyDeviceToHost);
  for (unsigned i = 0; i < kChoices * kThreads; ++i) kStep(want[i], i / kThreads, i %% kThreads);
  for (size_t i = 0; i < sizeof got; ++i) digest = digest * 31 + reinterpret_cast<unsigned char*>(got)[i];
  if (status != cudaSuccess || std::memcmp(want, got, sizeof got) != 0) std::printf("step%%d differs\n", number), ++failures;
}

int main() {
  State* device;
  if (cudaMalloc(&device, kChoices * kThreads * sizeof(State)) != cudaSuccess) return 2;
%s  std::printf("digest %%08x\n%%d failures\n", digest, failures);
  return failures != 0;
}
`

type generator struct {
	*rand.Rand
	// divergence is the chance that a choice depends on the thread.
	divergence float64
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) member(array string) string { return fmt.Sprintf("s.%s[%d]", array, g.IntN(4)) }

func (g generator) selector() string {
	if g.Float64() < g.divergence {
		return g.pick("thread", "(thread / 5)", "(thread / 32)", g.member("u"))
	}
	return g.pick("uniform", "(uniform / 2)", "(uniform / 3)")
}

func (g generator) condition() string {
	test := fmt.Sprintf("%s %% %d %s %d", g.selector(), 2+g.IntN(4), g.pick("==", "!=", ">"), g.IntN(2))
	if g.IntN(4) == 0 {
		return fmt.Sprintf("(%s %s %s)", test, g.pick("&&", "||"), g.condition())
	}
	return test
}

// Most of these cost a GPU nothing, which is what tempts a compiler to move them.
func (g generator) assignment() string {
	f, other, u, v := g.member("f"), g.member("f"), g.member("u"), g.member("u")
	return g.pick(
		f+" = -"+f, f+" = -"+other, f+" = fabsf("+other+")", f+" = "+other, u+" = "+v,
		fmt.Sprintf("{ const float t = %s; %s = %s; %s = t; }", f, f, other, other),
		u+" += "+v, u+" ^= thread", u+" = "+v+" * 3 + uniform", u+" = (1ull * "+u+" * "+v+") >> 32",
	) + ";"
}

func (g generator) block(depth int, inLoop bool) string {
	var text strings.Builder
	for range 1 + g.IntN(2) {
		text.WriteString(g.statement(depth, inLoop) + "\n")
	}
	return "{\n" + text.String() + "}"
}

func (g generator) statement(depth int, inLoop bool) string {
	if depth == 0 {
		return g.assignment()
	}
	inner := func() string { return g.block(g.IntN(depth), inLoop) }
	switch g.IntN(7) {
	case 0:
		return fmt.Sprintf("if (%s) %s", g.condition(), inner())
	case 1:
		return fmt.Sprintf("if (%s) %s else %s", g.condition(), inner(), inner())
	case 2:
		on := g.selector() + " % 4"
		return fmt.Sprintf("if (%s == 0) %s else if (%s == 1) %s else %s", on, inner(), on, inner(), inner())
	case 3:
		return fmt.Sprintf("switch (%s %% 5) {\ncase 0: %s break;\ncase 1: %s %s\ncase 3: %s break;\ndefault: %s\n}",
			g.selector(), inner(), inner(), g.pick("break;", "[[fallthrough]];"), inner(), inner())
	case 4:
		return fmt.Sprintf("for (unsigned left%d = %s %% 4; left%[1]d > 0; --left%[1]d) %[3]s", depth, g.selector(), g.block(depth-1, true))
	case 5:
		leave := "return;"
		if inLoop {
			leave = g.pick("break;", "continue;", leave)
		}
		return fmt.Sprintf("if (%s) { %s %s }", g.condition(), g.assignment(), leave)
	}
	return g.assignment()
}

func program(seed uint64, kernels int) string {
	var steps, calls strings.Builder
	for i := range kernels {
		g := generator{rand.New(rand.NewPCG(seed, uint64(i))), float64(i%4) / 3}
		fmt.Fprintf(&steps, "\n__host__ __device__ inline void step%d(State& s, [[maybe_unused]] unsigned uniform, [[maybe_unused]] unsigned thread) %s\n",
			i, g.block(1+i%3, false))
		fmt.Fprintf(&calls, "  check<step%d>(%[1]d, device);\n", i)
	}
	return head + steps.String() + fmt.Sprintf(tail, calls.String())
}

func main() {
	seed, kernels := flag.Uint64("seed", 1, "which program"), flag.Int("kernels", 400, "how many kernels it has")
	flag.Parse()
	if _, err := os.Stdout.WriteString(program(*seed, *kernels)); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}
