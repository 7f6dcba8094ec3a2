package schedule

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir/flow"
)

// engineBlock is the engine's pointer to the state of the block that a thread runs.
const engineBlock = "@rules_hip_cpu_block"

func (s *scheduler) declareEngine() {
	s.m.Functions = slices.DeleteFunc(s.m.Functions, func(f *ir.Function) bool { return primitive.Declarations[f.Name] != "" })
	s.m.Define(engineBlock, "external thread_local global ptr")
	for _, service := range []abi.Service{abi.Offer, abi.Ask, abi.Wait, abi.Enter, abi.Leave} {
		primitive.Declare(s.m, service, "")
	}
	primitive.Declare(s.m, abi.Observe, "memory(inaccessiblemem: readwrite)")
	primitive.Declare(s.m, abi.Stop, "cold noreturn")
}

// addThreadEntry adds the function that runs one thread of a threaded kernel, and returns its name.
func (s *scheduler) addThreadEntry(kernel *ir.Function, a *arguments) string {
	body := &ir.Block{Label: "%entry", Instructions: a.code}
	// If the kernel were inlined into a function without debug information, it would lose its own.
	body.Add("call void", kernel.Name, "(", ir.List(a.values), ") noinline")
	body.Add("ret i32 1")
	entry := ir.NewFunction("internal i32", ir.Derive(kernel.Name, "thread"), "(ptr %block, ptr %wave, i32 %count) nounwind uwtable")
	entry.Blocks = []*ir.Block{body}
	flow.NameValues(entry)
	s.thread(entry)
	kernel.Prefix = ir.Join("internal", kernel.Prefix)
	s.m.Functions = append(s.m.Functions, entry)
	return entry.Name
}

// thread makes a function read its facts from the engine's current block, and call the engine at its sites.
// The engine orders lanes by the calls that they are in and then by their site, so calls get numbers too.
func (s *scheduler) thread(f *ir.Function) {
	numbers := map[*ir.Instruction]int{}
	if s.waiting[f.Name] {
		flow.Rank(flow.New(f).Nodes, primitive.IsLoopSite, func(_ *ir.Block, in *ir.Instruction) {
			if primitive.IsSite(in) {
				numbers[in] = s.addSite(primitive.KindOf(in), in, "", abi.Unknown)
			} else if s.waiting.CalledBy(in) {
				numbers[in] = s.addSite(primitive.Call, in, "", abi.Unknown)
			}
		})
	}
	// Debuggers and AddressSanitizer walk these frames.
	f.Suffix = ir.Join(`uwtable "frame-pointer"="all"`, f.Suffix)
	if i := slices.IndexFunc(f.Suffix, isAddressSignificance); i >= 0 {
		f.Suffix = slices.Delete(f.Suffix, i, i+1)
	}
	f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
		number, numbered := numbers[in]
		switch {
		case primitive.IsFact(in):
			block := ir.Derive(in.Result, "block")
			return append([]*ir.Instruction{ir.Build(block, "= load ptr, ptr", engineBlock)},
				primitive.Load(in.Result, in.Callee(), primitive.Constant(in, 0), block)...)
		case in.Callee() == primitive.Offer:
			in.Replace(primitive.Offer, abi.Offer.Name)
		case in.Callee() == primitive.Ask:
			in.Replace(primitive.Ask, abi.Ask.Name)
		case primitive.IsSite(in):
			return []*ir.Instruction{ir.Build("call void", abi.Wait.Name, "(i32", number, ")").At(in)}
		case numbered:
			return []*ir.Instruction{
				ir.Build("call void", abi.Enter.Name, "(i32", number, ")").At(in),
				in,
				ir.Build("call void", abi.Leave.Name, "()").At(in),
			}
		}
		return nil
	})
}

var isAddressSignificance = ir.Set("unnamed_addr local_unnamed_addr")
