package dialect

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// nameLaunchBraces mends a grid or a block that is given as a braced list.
func nameLaunchBraces(e *editor, f fault) {
	for t := f.token("{"); t.Valid() && !t.Is(";"); t = t.Prev() {
		if !t.Is("<<<") {
			continue
		}
		for _, argument := range []syntax.Token{t.Next(), t.Next().DeclaratorEnd().Next().Next()} {
			if argument.Is("{") {
				e.before(argument, "dim3")
			}
		}
		return
	}
}

// nameAssignedBraces mends `pair = {}`, which suits two assignments of HIP's 16-bit types.
func nameAssignedBraces(e *editor, f fault) {
	if braces := f.token("=").Next(); braces.Is("{") {
		e.before(braces, f.match[1])
	}
}

// saturateShift mends a shift by a constant that reaches the width, which clang folds to nothing at all. The object
// in the middle takes both operands, so neither has to be found.
func saturateShift(e *editor, f fault) {
	switch shift := f.token("<<", ">>", "<<=", ">>="); {
	case shift.Is("<<", ">>"):
		e.before(shift, "<< ::rules_hip::Saturating() ")
	case shift.Valid():
		e.after(shift, " ::rules_hip::Saturating() =")
	default:
		e.require("-Wno-error=" + shiftWarning)
	}
}

const shiftWarning = "shift-count-overflow"

// countBytes mends arithmetic on a pointer to void, in the same way.
func countBytes(e *editor, f fault) {
	switch operator := f.token("+", "-", "+="); {
	case operator.Prev().Partner().Prev().Is("InBytes"), operator.Next().Is("::"):
	case operator.Is("+", "-"):
		e.before(operator, "+ ::rules_hip::InBytes() ")
	default:
		e.after(operator, " ::rules_hip::InBytes() =")
	}
}

// compareWithNull mends `pointer > 0`.
func compareWithNull(e *editor, f fault) {
	operator := f.token("<", "<=", ">", ">=")
	for _, operand := range []syntax.Token{operator.Prev(), operator.Next()} {
		if operand.Is("0", "NULL") {
			e.replace(operand, "(void*)0")
		}
	}
}

// separateMacro mends a macro of the compiler's that follows a string with no space, which clang takes for the string's suffix.
func separateMacro(e *editor, f fault) {
	for _, t := range f.places {
		for _, word := range []syntax.Token{t, t.Next()} {
			if before := word.Prev(); strings.HasPrefix(word.Text(), "__") && strings.HasSuffix(before.Text(), `"`) && before.End() == word.Start() {
				e.before(word, " ")
			}
		}
	}
}

// typeMain mends a main with no type, as old C has it.
func typeMain(e *editor, f fault) {
	if name := f.token("main"); name.Next().Is("(") && name.StatementStart() == name {
		e.before(name, "int ")
	}
}

// truncatePointer mends the cast of a pointer to a narrower integer.
func truncatePointer(e *editor, f fault) {
	switch cast := f.token("(", "reinterpret_cast"); {
	case cast.Is("("):
		e.after(cast.Partner(), "(__UINTPTR_TYPE__)")
	case cast.Valid():
		operand := cast.Next().ClosingAngle().Next()
		e.replace(cast, "static_cast")
		e.before(operand, "((__UINTPTR_TYPE__)")
		e.after(operand.Partner(), ")")
	}
}

// widenOperand mends a conversion between half and bfloat16, for which HIP has no constructor.
func widenOperand(e *editor, f fault) {
	first := f.innermost()
	switch {
	case f.match[1] == "" || !first.Valid():
	case first.Is("("):
		first = first.Partner().Next()
	default:
		first = first.Find("(", "{").Next()
	}
	after := first
	if first.Prev().Is("(", "{") {
		after = first.Prev().Partner()
	} else {
		for after.Is("*", "-") {
			after = after.Next()
		}
		for after = after.Skip(); after.Is("[", "(", ".", "->", "::") || after.Prev().Is(".", "->", "::"); {
			after = after.Skip()
		}
	}
	if after.Valid() && !first.Next().Next().Next().Is("widened") {
		e.before(first, "::rules_hip::widened(")
		e.after(after.Prev(), ")")
	}
}

// dropUnroll removes a #pragma unroll that nvcc ignores: before no loop, or with a count below 1.
func dropUnroll(e *editor, f fault) {
	place := f.innermost()
	if !place.Valid() {
		return
	}
	var last syntax.Token
	for _, directive := range place.File().Directives {
		if directive.Start() < place.Start() {
			last = directive
		}
	}
	if last.Is("pragma") && last.Next().Is("unroll") {
		e.cut(last, syntax.Token{})
	}
}

// useBraces mends `float4 v(1, 2, 3, 4)`, which HIP's classes allow and CUDA's structs do not.
func useBraces(e *editor, f fault) {
	open := f.function().Next()
	if open.Is("(") && open.Next().Find(",").Valid() {
		e.replace(open, "{")
		e.replace(open.Partner(), "}")
	}
}

// makeCallConst mends a functor whose call is not const, which ROCm's libraries make on a const copy and NVIDIA's do
// not. If the call does change the functor, clang says so next.
func makeCallConst(e *editor, f fault) {
	if len(f.places) > 0 {
		return
	}
	for _, note := range f.notesWith("but method is not marked const") {
		if name := note.token("operator").Next(); name.Is("(") && isDefinition(name) {
			e.after(name.Skip().Partner(), " const")
		}
	}
}
