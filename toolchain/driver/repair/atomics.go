// Package repair holds the passes that give CUDA's meaning to device code where AMD's GPUs have another.
package repair

import (
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// DeviceMemoryOnly is the macro with which a target promises that its atomics touch no managed or host memory.
const DeviceMemoryOnly = "RULES_HIP_ATOMICS_ON_DEVICE_MEMORY"

// firstToExpand is the first LLVM that knows which GPUs need a loop for which operation.
const firstToExpand = 21

// firstToReadMetadata is the first LLVM that takes promises about memory from instructions, and not from functions.
const firstToReadMetadata = 20

// onDevice is the metadata that says that an atomic operation stays in the device's own memory.
var onDevice = []string{"!amdgpu.no.fine.grained.memory", "!amdgpu.no.remote.memory"}

// ReachHostMemory makes atomic operations work on managed and host memory. PCIe carries only add, exchange and
// compare-and-swap, and many GPUs drop the others without a word. Clang promises that the memory is the device's.
func ReachHostMemory(m *ir.Module, target pass.Target) []pass.Finding {
	if target.Compat == "off" {
		return nil
	}
	if target.Defines(DeviceMemoryOnly) {
		addFloatsInHardware(m)
		return nil
	}
	expands := m.LLVMVersion() < firstToExpand && !hasAllAtomics(target.Processor)
	loops := map[string]string{}
	for _, f := range m.Functions {
		if strings.HasPrefix(f.Name, "@__ockl_") {
			continue
		}
		for in := range f.Instructions() {
			if in.Op() != "atomicrmw" {
				continue
			}
			in.KeepMetadata(func(kind string) bool { return !slices.Contains(onDevice, kind) })
			if expands && slices.ContainsFunc(in.Tokens, func(token string) bool { return updates[token] != nil }) && !in.Tokens.Has("addrspace") {
				callLoop(m, in, loops)
			}
		}
	}
	return nil
}

// addFloatsInHardware takes back the doubt for which HIP's headers make a loop of each addition of floats. Some GPUs
// then flush subnormals in global memory, as NVIDIA's do. An addition for the whole system stays as it is.
func addFloatsInHardware(m *ir.Module) {
	empty := m.AddNode("!{}")
	for _, f := range m.Functions {
		for in := range f.Instructions() {
			if in.Op() != "atomicrmw" || !in.Tokens.Has("fadd") || !in.Tokens.Has("syncscope") {
				continue
			}
			for _, kind := range append(onDevice, "!amdgpu.ignore.denormal.mode") {
				if in.Attached(kind) == "" {
					in.Attach(kind, empty)
				}
			}
		}
	}
	if m.LLVMVersion() < firstToReadMetadata {
		for name, group := range m.Attributes {
			m.Attributes[name] = ir.Join(group, `"amdgpu-unsafe-fp-atomics"="true"`)
		}
	}
}

func hasAllAtomics(processor string) bool {
	return slices.ContainsFunc([]string{"gfx94", "gfx95", "gfx9-4", "gfx12"}, func(family string) bool { return strings.HasPrefix(processor, family) })
}

// updates compute %new of %old and %value, whose type is T.
var updates = map[string][]string{
	"sub":  {"%new = sub T %old, %value"},
	"and":  {"%new = and T %old, %value"},
	"or":   {"%new = or T %old, %value"},
	"xor":  {"%new = xor T %old, %value"},
	"min":  keepIf("slt"),
	"max":  keepIf("sgt"),
	"umin": keepIf("ult"),
	"umax": keepIf("ugt"),
	"uinc_wrap": {
		"%wraps = icmp uge T %old, %value", "%next = add T %old, 1", "%new = select i1 %wraps, T 0, T %next",
	},
	"udec_wrap": {
		"%next = sub T %old, 1", "%wraps = icmp uge T %next, %value", "%new = select i1 %wraps, T %value, T %next",
	},
}

func keepIf(order string) []string {
	return []string{"%keeps = icmp " + order + " T %old, %value", "%new = select i1 %keeps, T %old, T %value"}
}

// callLoop turns an atomicrmw into a call of a function that keeps it for shared memory, and else compares and swaps.
func callLoop(m *ir.Module, in *ir.Instruction, loops map[string]string) {
	operands := in.Operands()
	operation, typ, value := operands[0][slices.Index(operands[0], "ptr")-1], operands[1][0], operands[1][1]
	ordering, alignment := operands[1][2:], operands[2]
	key := ir.Join(operation, typ, ordering, alignment).String()
	if loops[key] == "" {
		loops[key] = "@" + ir.Quote("rules_hip.atomic "+key)
		m.Declare("i1 @llvm.amdgcn.is.shared(ptr)")
		f := ir.NewFunction("internal", typ, loops[key], "(ptr %address,", typ, "%value) alwaysinline nounwind")
		block := func(label string, lines ...string) {
			f.Blocks = append(f.Blocks, &ir.Block{Label: label})
			for _, line := range lines {
				f.Blocks[len(f.Blocks)-1].Add(strings.ReplaceAll(line, "T ", typ+" "))
			}
		}
		scope := ordering[:len(ordering)-1].String()
		block("%entry", "%near = call i1 @llvm.amdgcn.is.shared(ptr %address)", "br i1 %near, label %shared, label %global")
		block("%shared", ir.Join("%plain = atomicrmw", operation, "ptr %address, T %value", ordering, ",", alignment).String(), "ret T %plain")
		block("%global", "%first = load atomic T , ptr %address "+scope+" monotonic, "+alignment.String(), "br label %again")
		block("%again", slices.Concat([]string{"%old = phi T [ %first, %global ], [ %seen, %again ]"}, updates[operation], []string{
			ir.Join("%swap = cmpxchg ptr %address, T %old, T %new", ordering, "monotonic,", alignment).String(),
			"%seen = extractvalue { T , i1 } %swap, 0", "%same = extractvalue { T , i1 } %swap, 1", "br i1 %same, label %done, label %again",
		})...)
		block("%done", "ret T %old")
		m.Functions = append(m.Functions, f)
	}
	in.Tokens = ir.Join("call", typ, loops[key], "(ptr", operands[0].Value(), ",", typ, value, ")")
	in.KeepMetadata(func(kind string) bool { return kind == "!dbg" })
}
