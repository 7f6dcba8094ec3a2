package isa

import (
	"math"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

const (
	signedRelations   = "eq|ne|lt|le|gt|ge"
	unsignedRelations = signedRelations + "|lo|ls|hi|hs"
	floatRelations    = signedRelations + "|equ|neu|ltu|leu|gtu|geu|num|nan"
	selectable        = untyped + "|" + integers + "|f32|f64"
)

func comparisonRows() []Row {
	var rows []Row
	// Each comparison comes plain, and combined with a predicate.
	add := func(opcode, relations, types, operands string, define func(*op) emit.Value) {
		rows = append(rows,
			formula(opcode+"."+relations+"."+types, operands, define),
			formula(opcode+"."+relations+".and|or|xor."+types, operands+" pred", define))
	}
	for _, kind := range []struct{ relations, flush, types string }{
		{"eq|ne", "", untyped},
		{unsignedRelations, "", "u16|u32|u64"},
		{signedRelations, "", "s16|s32|s64"},
		{floatRelations, "ftz?.", "f32"},
		{floatRelations, "", "f64"},
	} {
		add("setp", kind.relations, kind.flush+kind.types, "pred T T", (*op).test)
		add("set", kind.relations, kind.flush+"u32|s32|f32."+kind.types, "T U U", (*op).testToNumber)
	}
	add("setp", floatRelations, "ftz?."+halves, "pred T T", (*op).test)
	add("setp", floatRelations, brains, "pred T T", (*op).test)
	add("set", floatRelations, "ftz?.f16|u16|s16|u32|s32.f16", "T U U", (*op).testToNumber)
	add("set", floatRelations, "ftz?.f16x2|u32|s32.f16x2", "T U U", (*op).testToNumber)
	add("set", floatRelations, "u16|s16|u32|s32.bf16", "T U U", (*op).testToNumber)
	add("set", floatRelations, "bf16x2|u32|s32.bf16x2", "T U U", (*op).testToNumber)
	choose := func(o *op) emit.Value { return o.b.Unless(o.c.Order("ge", 0), o.a) }
	return append(rows,
		formula("selp."+selectable, "T T T pred", func(o *op) emit.Value { return o.b.Unless(o.c, o.a) }),
		formula("slct."+selectable+".s32", "B B B U", choose),
		formula("slct.ftz?."+selectable+".f32", "B B B U", choose),
		formula("testp.finite|infinite|number|notanumber|normal|subnormal.f32|f64", "pred T", (*op).classify),
	)
}

func (o *op) relation(a, b emit.Value) emit.Value {
	name := o.among(floatRelations + "|lo|ls|hi|hs")
	if a.Type.Kind == emit.Float {
		stem, unordered := strings.CutSuffix(name, "u")
		switch {
		case name == "num":
			return a.Compare("ord", b)
		case name == "nan":
			return a.Compare("uno", b)
		case unordered:
			return a.Compare("u"+stem, b)
		}
		return a.Compare("o"+name, b)
	}
	if name == "eq" || name == "ne" {
		return a.Compare(name, b)
	}
	return a.Order(strings.NewReplacer("lo", "lt", "ls", "le", "hi", "gt", "hs", "ge").Replace(name), b)
}

func (o *op) test() emit.Value {
	holds := o.relation(o.a, o.b)
	o.second = holds.Not()
	if combine := o.which("and", "or", "xor"); combine != "" {
		holds, o.second = holds.Binary(combine, o.c), o.second.Binary(combine, o.c)
	}
	return holds
}

// testToNumber gives 1.0 or all ones for true.
func (o *op) testToNumber() emit.Value {
	to := o.types[0]
	if to.isFloat() {
		return o.number(to.value, 0).Unless(o.test(), 1)
	}
	return o.number(emit.Type{Bits: to.bits / o.types[1].lanes}, 0).Unless(o.test(), -1)
}

func (o *op) classify() emit.Value {
	subnormal := o.a.Abs().Less(leastNormal(o.a.Type)).And(o.a.Differs(0))
	switch {
	case o.has("finite"):
		return isFinite(o.a)
	case o.has("infinite"):
		return o.a.Abs().Equal(math.Inf(1))
	case o.has("number"):
		return o.a.IsNaN().Not()
	case o.has("notanumber"):
		return o.a.IsNaN()
	case o.has("normal"): // Zero counts as normal.
		return isFinite(o.a).And(subnormal.Not())
	}
	return subnormal
}
