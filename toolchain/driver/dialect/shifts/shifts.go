// Package shifts gives shifts NVIDIA's meaning. C++ leaves a count of the type's width or more undefined: NVIDIA's
// GPUs shift every bit out, and AMD's use only the count's low bits.
package shifts

import (
	"regexp"
	"strconv"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
)

// Code that was written for AMD GPUs need not pay: the device libraries, ROCm's template libraries and ours.
var writtenForAMD = regexp.MustCompile(`^@(__o[ck][mk]?l_|_Z[ZNK]*(7rocprim|6hipcub|14rocrand_device|9rules_hip))`)

var widths = map[string]int{"i32": 32, "i64": 64}

// Saturate guards each shift. The optimiser removes the guard where it knows the count to be small.
func Saturate(m *ir.Module, target pass.Target) []pass.Finding {
	if target.Compat == "off" {
		return nil
	}
	for _, f := range m.Functions {
		if !writtenForAMD.MatchString(f.Name) {
			f.Rewrite(func(in *ir.Instruction) []*ir.Instruction { return guarded(m, in) })
		}
	}
	return nil
}

func guarded(m *ir.Module, shift *ir.Instruction) []*ir.Instruction {
	op := shift.Op()
	if op != "shl" && op != "lshr" && op != "ashr" {
		return nil
	}
	operands := shift.Operands()
	kind, value, count := operands[0].Type(), operands[0].Value(), operands[1]
	width := widths[kind.String()]
	if constant, err := strconv.Atoi(count.String()); width == 0 || err == nil && constant >= 0 && constant < width {
		return nil
	}
	fits, other := m.Temporary(), m.Temporary()
	compare := ir.Build(fits, "= icmp ult", kind, count, ",", width).At(shift)
	if op == "ashr" {
		return []*ir.Instruction{
			compare,
			ir.Build(other, "= select i1", fits, ",", kind, count, ",", kind, width-1).At(shift),
			ir.Build(shift.Result, "= ashr", kind, value, ",", other).At(shift),
		}
	}
	return []*ir.Instruction{
		compare,
		ir.Build(other, "=", op, kind, value, ",", count).At(shift),
		ir.Build(shift.Result, "= select i1", fits, ",", kind, other, ",", kind, 0).At(shift),
	}
}
