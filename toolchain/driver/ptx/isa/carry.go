package isa

import "github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"

// CarryFlag is the name by which translated code knows the address of its thread's carry flag, an i1 on the stack.
// Whoever calls Translate has to define it.
const CarryFlag = "%ptx.carry"

// As on NVIDIA's hardware, and unlike in its manual, a subtraction sets the flag if it does not borrow. Programs
// that mix the two kinds, such as CGBN, rely on that.
func carryRows() []Row {
	add := func(o *op) emit.Value { return o.addWithCarry(o.a, o.b) }
	multiplyAdd := func(o *op) emit.Value { return o.addWithCarry(o.product(), o.c) }
	return []Row{
		formula("add.cc."+wholeWords, "T T T", add),
		formula("addc.cc?."+wholeWords, "T T T", add),
		formula("sub.cc."+wholeWords, "T T T", (*op).subtractWithBorrow),
		formula("subc.cc?."+wholeWords, "T T T", (*op).subtractWithBorrow),
		formula("mad.lo|hi.cc."+wholeWords, "T T T T", multiplyAdd),
		formula("madc.lo|hi.cc?."+wholeWords, "T T T T", multiplyAdd),
	}
}

func (o *op) addWithCarry(a, b emit.Value) emit.Value {
	flag := o.Value(emit.Private, CarryFlag)
	sum, carry := a.Overflowing("uadd", b)
	if o.is("addc", "madc") {
		var again emit.Value
		sum, again = sum.Overflowing("uadd", flag.Load(emit.Bool).To(a.Type))
		carry = carry.Or(again)
	}
	if o.has("cc") {
		flag.Store(carry)
	}
	return sum
}

func (o *op) subtractWithBorrow() emit.Value {
	flag := o.Value(emit.Private, CarryFlag)
	difference, borrow := o.a.Overflowing("usub", o.b)
	if o.is("subc") {
		var again emit.Value
		difference, again = difference.Overflowing("usub", flag.Load(emit.Bool).Not().To(o.a.Type))
		borrow = borrow.Or(again)
	}
	if o.has("cc") {
		flag.Store(borrow.Not())
	}
	return difference
}
