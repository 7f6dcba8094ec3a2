// The ways in which programs put asm statements together. This is plain CUDA.
#include "case.h"

struct Item {
  unsigned a, b, out[16];
  float x, y[6];
  unsigned long long wide[3];
};

#define STRING(x) #x
#define EXPANDED(x) STRING(x)
#define FLOAT_OUT "=f"
#define BOTH(array) "+f"(array[0]), "+f"(array[1])
#define TWICE(type, kind, out, in) asm("add." type " %0, %1, %1;" : "=" kind(out) : kind(in))
#define ADD_TO(type, kind, sum, in) \
  asm("add." #type " %0, %0, %1;" : EXPANDED(+kind)(sum) : EXPANDED(kind)(in))
#define READ(name, out) asm("mov.u32 %0, %" #name ";" : "=r"(out))

struct TowardZero {
  static constexpr char kText[] = ".rz";
};

template <typename Mode, int kBits>
__device__ float convert(unsigned n) {
  float x;
  asm("cvt%2.f%3.u%3 %0, %1;" : "=f"(x) : "r"(n), "C"(Mode::kText), "n"(kBits));
  return x;
}

__global__ void constraints(Item* items) {
  Item& it = items[threadIdx.x];
  asm("neg.f32 %0, %1;" : FLOAT_OUT(it.y[0]) : "f"(it.x));
  it.y[1] = it.x, it.y[2] = 1;
  asm("add.f32 %0, %0, %1; sub.f32 %1, %0, %1;" : BOTH((it.y + 1)));
  TWICE("f32", "f", it.y[3], it.x);
  TWICE("u32", "r", it.out[0], it.a);
  it.y[4] = 3, it.wide[0] = ~0ull;
  ADD_TO(f32, f, it.y[4], it.x);
  ADD_TO(u64, l, it.wide[0], static_cast<unsigned long long>(it.a));
  it.y[5] = convert<TowardZero, 32>(0xffffffff);
  READ(laneid, it.out[1]);
  asm("mov.b32 %0, %1; xor.b32 %0, %0, %2;" : "=&r"(it.out[2]) : "r"(it.a) "r"(it.b));  // No comma.
  unsigned* next;
  asm("add.u64 %0, %1, %2;" : "=l"(next) : "l"(it.out + 4), "n"(-4));
  *next = 77;
  unsigned __int128 both;
  asm("mov.b128 %0, {%1, %2};" : "=q"(both) : "l"(5ull), "l"(it.wide[0]));
  it.wide[1] = both, it.wide[2] = both >> 64;
  unsigned kept = it.a;
  float also = it.x;
  asm volatile("" : "+r"(kept), "+f"(also));
  it.out[4] = kept + (also == it.x);
}

void test_constraints(const std::vector<Item>& items) {
  unsigned i = 0;
  for (const Item& it : run(constraints, items.size(), items)) {
    EXPECT(it.y[0] == -it.x && it.y[1] == it.x + 1 && it.y[2] == it.x && it.y[3] == 2 * it.x);
    EXPECT(it.y[4] == it.x + 3 && it.y[5] == 0x1.fffffep31f);
    EXPECT(it.out[0] == 2 * it.a && it.out[1] == i++ % 32 && it.out[2] == (it.a ^ it.b) && it.out[3] == 77);
    EXPECT(it.wide[0] == it.a - 1ull && it.wide[1] == 5 && it.wide[2] == it.wide[0] && it.out[4] == it.a + 1);
  }
}

__device__ __forceinline__ unsigned add(bool first, unsigned a, unsigned b) {
  if (first) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  } else {
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  }
  return a;
}

struct Chain {
  __device__ __forceinline__ uint2 step(unsigned a, unsigned b) {
    return make_uint2(add(steps++ == 0, a, b), a);
  }
  unsigned steps = 0;
};

// It has a chain of its own, and is also called through a pointer.
__device__ __noinline__ unsigned carry_of(unsigned a, unsigned b) {
  return add(true, a, b), add(false, 0, 0);
}
__device__ unsigned (*carry_pointer)(unsigned, unsigned) = carry_of;

__global__ void lasting(Item* items) {
  Item& it = items[threadIdx.x];
  const unsigned a = it.a, b = it.b;
  Chain chain;
#pragma unroll
  for (int i = 0; i < 3; ++i) it.out[i] = chain.step(i == 0 ? a : ~0u, i == 0 ? b : 0).x;
  it.out[3] = carry_of(a, b) + 2 * carry_pointer(a, b);

  asm volatile(".reg .pred odd; .reg .b32 t<3>;");
  asm volatile("and.b32 t2, %0, 1; setp.ne.b32 odd, t2, 0;" ::"r"(a));
  asm volatile("{");
  asm volatile(".reg .b32 t2; mov.b32 t2, 9;");
  asm volatile("selp.b32 %0, t2, 4, odd;" : "=r"(it.out[4]));
  asm volatile("}");
  asm volatile("mov.b32 %0, t2; /* a comment; */ // and another" : "=r"(it.out[5]));

  // The value of `&&` is a phi, whose block the branches of the statement split.
  unsigned n = 0;
  it.out[6] = b % 2 && ({
                asm volatile("{ @!odd bra OVER; mov.u32 %0, 1; OVER: } { bra OVER; trap; OVER: }" : "+r"(n));
                n;
              });
  asm volatile("@odd exit;" ::: "memory");
  it.out[7] = 1;
}

void test_lasting(const std::vector<Item>& items) {
  for (const Item& it : run(lasting, items.size(), items)) {
    const unsigned carry = it.a + it.b < it.a, odd = it.a % 2;
    EXPECT(it.out[0] == it.a + it.b && it.out[1] == carry - 1 && it.out[2] == carry - 1 &&
           it.out[3] == 3 * carry);
    EXPECT(it.out[4] == (odd ? 9 : 4) && it.out[5] == odd && it.out[6] == (it.b % 2 && odd) &&
           it.out[7] == !odd);
  }
}

// No kernel reaches this.
__device__ void for_hopper() { asm volatile("wgmma.fence.sync.aligned;"); }

// The host's assembly has some of the same constraints.
unsigned high_product(unsigned a, unsigned b) {
  unsigned high;
  asm("mull %2" : "+a"(a), "=d"(high) : "q"(b) : "cc");
  return high;
}

int main() {
  std::vector<Item> items(96);
  for (unsigned i = 0; i < items.size(); ++i)
    items[i].a = noise(i), items[i].b = noise(i + 100), items[i].x = i / 4.0f;
  test_constraints(items);
  test_lasting(items);
  EXPECT(high_product(3u << 30, 8) == 6);
  return verdict();
}
