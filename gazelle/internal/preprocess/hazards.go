package preprocess

import (
	"bytes"
	"slices"

	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
	"github.com/rules-hip/rules_hip/toolchain/nvml"
)

// hazard is live code that cannot be ported, but that may do no harm.
type hazard struct {
	file *file
	item *scan.Item
}

// isLacking tells whether an identifier is a CUDA name that HIP lacks. It is asked about every identifier, so
// it looks at the start first.
func isLacking(identifier []byte) bool {
	if len(identifier) < 4 {
		return false
	}
	switch string(identifier[:2]) {
	case "cu", "CU", "nv", "__":
	default:
		if !bytes.HasPrefix(identifier, []byte("make_cu")) {
			return false
		}
	}
	_, header := lacking(string(identifier))
	return header != 0
}

// lacking returns what to do about a name that HIP lacks, and the trait of the headers that would declare it.
func lacking(name string) (advice string, header search.Traits) {
	if advice, lacks := names.Lacking(name); lacks {
		return advice, search.CUDA
	}
	if nvml.Lacks(name) {
		return nvml.Advice, search.Partial
	}
	return "", 0
}

// objection returns why an item cannot be compiled in the dialect, or "" if it can.
func (d *dialect) objection(it *scan.Item) string {
	switch {
	case it.Kind == scan.Launch && !d.hip:
		return "a kernel launch is in a file that goes to the host compiler; list the source in the as_hip attribute of a hip_library"
	case it.Kind == scan.Launch && it.Flags&scan.Device != 0:
		return "HIP cannot launch a kernel from device code; launch it from the host"
	case it.Kind == scan.Watched && d.compat:
		advice, _ := lacking(it.Name)
		return it.Name + " cannot be ported. " + advice
	}
	return ""
}

// isWrittenInCUDA tells whether the walk was of a C or C++ source that only nvcc -x cu can have compiled: one that
// launches or defines a kernel, or that uses CUDA's qualifiers where nothing could have defined them.
func (w *walk) isWrittenInCUDA() bool {
	if w.dialect.hip || !w.unit.Compiled {
		return false
	}
	if slices.ContainsFunc(w.hazards, func(h hazard) bool { return h.item.Kind == scan.Launch }) {
		return true
	}
	bare := w.seen&(search.Qualified|search.CUDA|search.ROCm|search.ThirdParty) == search.Qualified
	// A project may define the qualifiers away, to run its kernels as plain functions.
	return (bare || w.hasKernel) &&
		!slices.ContainsFunc([]string{"__global__", "__device__"}, func(name string) bool {
			return w.dialect.macros[name] != nil || provides(w.unit.Reach(), name)
		})
}

// judgeHazards makes a blocker of the first hazard that the compiler will trip on.
func (w *walk) judgeHazards() {
	if len(w.hazards) == 0 || w.unit.Blocker != nil {
		return
	}
	units := w.unit.Reach()
	for _, h := range w.hazards {
		if h.item.Text != "" && !mentions(units, scan.Hash(h.item.Text)) {
			continue
		}
		if _, header := lacking(h.item.Name); h.item.Kind != scan.Watched || w.seen&header != 0 && !provides(units, h.item.Name) {
			w.block(h.file, h.item.Line, true, w.dialect.objection(h.item))
		}
	}
}

// Reach returns the unit and every header that it includes, however indirectly.
func (u *Unit) Reach() []*Unit {
	units, seen := []*Unit{u}, map[*Unit]bool{u: true}
	for i := 0; i < len(units); i++ {
		for _, header := range units[i].Headers {
			if !seen[header] {
				seen[header] = true
				units = append(units, header)
			}
		}
	}
	return units
}

func mentions(units []*Unit, id scan.ID) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool {
		return slices.ContainsFunc(u.Code, func(it *scan.Item) bool { return slices.Contains(it.Uses, id) })
	})
}

// provides tells whether the project has its own macro, function or class of a name.
func provides(units []*Unit, name string) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool {
		return slices.ContainsFunc(u.File.Outline.Items, func(it scan.Item) bool {
			return it.Name == name && (it.Kind == scan.Define || it.Kind == scan.Declaration || it.Kind == scan.Definition)
		})
	})
}
