package schedule

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/manifest"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A red zone is as large as its neighbours, within these bounds, so that a wrong index lands in it.
const (
	redZoneBytes    = 128
	maxRedZoneBytes = 8192
)

type sharedVariable struct {
	ir.Layout
	id, offset int
	name       string // The global that holds it.
	kernels    []int
}

// layOutShared gives each __shared__ variable an offset. It is the same in every kernel, since kernels share
// functions; variables that no kernel uses together may overlap.
func (s *scheduler) layOutShared(calls *ir.CallGraph, kernels []*ir.Function) {
	variables := map[int]*sharedVariable{}
	usedBy := map[string][]*sharedVariable{}
	for _, f := range s.m.Functions {
		for in := range f.Instructions() {
			if in.Callee() == primitive.Shared {
				id := primitive.Constant(in, 0)
				if variables[id] == nil {
					variables[id] = &sharedVariable{id: id, name: in.Arguments()[3].Last(), Layout: ir.Layout{Size: primitive.Constant(in, 1), Alignment: primitive.Constant(in, 2)}}
				}
				usedBy[f.Name] = append(usedBy[f.Name], variables[id])
			}
		}
	}
	for k, kernel := range kernels {
		for name := range calls.From(kernel) {
			for _, v := range usedBy[name] {
				if !slices.Contains(v.kernels, k) {
					v.kernels = append(v.kernels, k)
				}
			}
		}
	}
	for _, v := range slices.SortedFunc(maps.Values(variables), func(a, b *sharedVariable) int {
		return cmp.Or(len(b.kernels)-len(a.kernels), b.Alignment-a.Alignment, a.id-b.id)
	}) {
		s.allocate(v)
	}
	for _, f := range s.m.Functions {
		f.Rewrite(func(in *ir.Instruction) []*ir.Instruction {
			if in.Callee() != primitive.Shared {
				return nil
			}
			base := ir.Derive(in.Result, "base")
			return []*ir.Instruction{
				ir.Build(base, "= call ptr", primitive.Pointer, "(i32", abi.PointerShared, ")"),
				ir.Build(in.Result, "= getelementptr inbounds i8, ptr", base, ", i64", variables[primitive.Constant(in, 0)].offset),
			}
		})
	}
}

func (s *scheduler) allocate(v *sharedVariable) {
	for _, k := range v.kernels {
		v.offset = max(v.offset, s.Kernels[k].SharedExtent)
	}
	if s.RedZones {
		v.offset = ir.AlignUp(v.offset+min(max(redZoneBytes, v.offset, v.Size), maxRedZoneBytes), redZoneBytes)
	}
	v.offset = ir.AlignUp(v.offset, v.Alignment)
	for _, k := range v.kernels {
		kernel := &s.Kernels[k]
		kernel.Shared = append(kernel.Shared, manifest.SharedVariable{Name: v.name, Offset: v.offset, Size: v.Size})
		kernel.SharedExtent = v.offset + v.Size
		kernel.StaticSharedBytes = ir.AlignUp(kernel.StaticSharedBytes, v.Alignment) + v.Size
	}
}
