// Package schedule replaces the primitives in a lowered module: it numbers the sites, lays out shared memory,
// and gives each kernel a form that the engine can run.
//
// A kernel into which all its primitives were inlined is cut into loops over lanes (package regions). Any
// other stays as it is, and is *threaded*: the engine gives each lane a stack, and the sites switch stacks.
package schedule

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/abi"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/manifest"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/primitive"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/regions"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/source"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// Options say what the code is for.
type Options struct {
	WaveSize int
	// Threaded makes every kernel threaded, which keeps its frames and its debug information.
	Threaded bool
	// RedZones leaves gaps between the variables in shared memory.
	RedZones       bool
	LibraryFolders source.LibraryFolders
}

// A Result describes the scheduled module.
type Result struct {
	Kernels []manifest.Kernel
	Sites   []manifest.Site
	// Warnings name what a kernel cannot execute on the CPU device.
	Warnings []string
}

type scheduler struct {
	Options
	Result
	m *ir.Module
	// shared has the pointers to shared memory in each kernel, found before that is laid out.
	shared map[string]values
	// The functions that can reach a site, a site that spins, and a read of what other threads write.
	waiting, spinning, polling ir.FunctionSet
}

// Module schedules m.
func Module(m *ir.Module, options Options) (Result, error) {
	s := &scheduler{Options: options, m: m}
	if err := s.checkDefined(); err != nil {
		return Result{}, err
	}
	kernels := slices.DeleteFunc(slices.Clone(m.Functions), func(f *ir.Function) bool { return !primitive.IsKernel(m, f) })
	calls := m.CallGraph()
	s.markSites(calls)
	s.shared = map[string]values{}
	for _, f := range kernels {
		s.shared[f.Name] = certainlyShared(f)
	}
	s.Kernels = make([]manifest.Kernel, len(kernels))
	s.layOutShared(calls, kernels)
	s.lowerStops()

	usesPrimitive := calls.Reaching(func(in *ir.Instruction) bool { return primitive.IsFact(in) || primitive.IsSite(in) })
	cut := map[*ir.Function]bool{}
	for _, f := range kernels {
		cut[f] = !s.Threaded && !calls.Escapes(f) && !f.Contains(usesPrimitive.CalledBy) && regions.CanCut(f)
	}
	original := slices.Clone(m.Functions)
	m.Functions = slices.DeleteFunc(m.Functions, func(f *ir.Function) bool { return cut[f] })
	for i, f := range kernels {
		if err := s.kernel(f, &s.Kernels[i], cut[f]); err != nil {
			return Result{}, fmt.Errorf("the kernel %s: %w", s.Kernels[i].Name, err)
		}
	}
	for _, f := range original {
		if !cut[f] && !f.IsDeclaration() {
			s.thread(f)
		}
	}
	s.declareEngine()
	return s.Result, nil
}

func (s *scheduler) kernel(f *ir.Function, k *manifest.Kernel, cut bool) error {
	k.Name, _ = s.m.Attribute(f, primitive.KernelAttribute)
	maxThreads, _ := s.m.Attribute(f, primitive.MaxThreadsAttribute)
	k.MaxThreads, _ = strconv.Atoi(maxThreads)
	k.Threaded, k.Waits, k.Spins = !cut, s.waiting[f.Name], s.spinning[f.Name]
	arguments, err := loadArguments(s.m, f)
	if err != nil {
		return err
	}
	k.Arguments, k.Entry = arguments.layouts, len(s.Sites)
	if !cut {
		s.Sites = append(s.Sites, manifest.Site{Resume: s.addThreadEntry(f, arguments), Next: abi.Unknown})
		return nil
	}
	arguments.inline(f)
	relaxSharedMemory(f, s.shared[f.Name])
	pieces, err := regions.Cut(s.m, f, regions.Options{WaveSize: s.WaveSize, FirstSite: k.Entry, LibraryFolders: s.LibraryFolders})
	if err != nil {
		return err
	}
	k.SlotBytes, k.LocalBytes, k.IgnoresWaves = pieces.SlotBytes, pieces.LocalBytes, pieces.IgnoresWaves
	for _, region := range pieces.Regions {
		s.m.Functions = append(s.m.Functions, region.Function)
		s.addSite(region.Kind, region.At, region.Function.Name, region.Next)
	}
	return nil
}

func (s *scheduler) addSite(kind primitive.SiteKind, at *ir.Instruction, resume string, next uint32) int {
	place, inLibrary := s.place(at)
	s.Sites = append(s.Sites, manifest.Site{Resume: resume, Place: place, Kind: kind, Next: next, InLibrary: inLibrary})
	return len(s.Sites) - 1
}

func (s *scheduler) place(in *ir.Instruction) (place string, inLibrary bool) {
	return s.LibraryFolders.Place(s.m, in)
}
