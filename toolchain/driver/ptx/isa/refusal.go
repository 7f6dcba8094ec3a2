package isa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// A Family is the instructions whose names start in one of some ways, and what to do instead.
type Family struct{ Starts, Instead string }

// Untranslated lists the families that the table lacks.
var Untranslated = []Family{
	{"wgmma tcgen05 mma.sp mma.sp::ordered_metadata", "use dense mma.sync, or rocWMMA"},
	{"wmma", "use nvcuda::wmma of mma.h"},
	{"cp.async.bulk cp.reduce tensormap st.async red.async st.bulk", "copy with cp.async, or with loads and stores"},
	{"mbarrier cp.async.mbarrier", "use cuda::barrier, or bar.arrive and bar.sync"},
	{"barrier.cluster mapa getctarank clusterlaunchcontrol", "an AMD GPU has no clusters, so exchange data through global memory"},
	{"multimem", "an AMD GPU has no multicast addresses, so access each device's copy"},
	{"tex tld4 txq suld sust sured suq", "call the C++ functions for textures and surfaces"},
	{"call ret brx alloca stacksave stackrestore", "write the control flow in C++"},
	{"setmaxnreg pmevent", "an AMD GPU has nothing like it, so leave it out"},
}

func refusal(in syntax.Instruction) error {
	name := spell(in)
	for _, family := range Untranslated {
		for start := range strings.FieldsSeq(family.Starts) {
			if strings.HasPrefix(name+".", start+".") {
				return fmt.Errorf("`%s` cannot be built for an AMD GPU: %s", name, family.Instead)
			}
		}
	}
	return fmt.Errorf("`%s` is not among the instructions that rules_hip translates, which its docs/inline-ptx.md lists", name)
}

// IsPTX tells PTX from AMD's assembly by its first word, as syntax.FirstWord gives it. No mnemonic of AMD's has a dot.
func IsPTX(word string) bool {
	name, _, dotted := strings.Cut(strings.TrimPrefix(word, "."), ".")
	if strings.HasPrefix(word, ".") {
		return slices.Contains([]string{"reg", "pragma", "shared", "param", "const"}, name)
	}
	return word == "@" || dotted || byOpcode()[name] != nil ||
		slices.ContainsFunc(Untranslated, func(f Family) bool {
			return slices.Contains(strings.Fields(f.Starts), name)
		})
}
