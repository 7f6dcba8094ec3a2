package isa

import (
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

const (
	sharedSpace = "shared|shared::cta"
	spaces      = "global|" + sharedSpace + "|local|const"
	scopes      = "cta|cluster|gpu|sys"
	evictions   = "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate"
	priorities  = "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"
	prefetches  = "L2::64B|L2::128B|L2::256B"
	hint        = "L2::cache_hint"
	stored      = "v2|v4?.b8|u8|s8|b128|" + selectable
)

// Hints to NVIDIA's caches are dropped, but for those by which a program gets past a cache that is not coherent.
func memoryRows() []Row {
	nothing := func(*op) {}
	return []Row{
		action("ld.weak|volatile?."+spaces+"?.ca|cg|cs|lu|cv?.nc?."+evictions+"?."+hint+"?."+prefetches+"?."+stored, 2, 3, (*op).load),
		action("ld.mmio?.relaxed|acquire."+scopes+"."+spaces+"?."+evictions+"?."+hint+"?."+prefetches+"?."+stored, 2, 3, (*op).load),
		action("ldu.global?."+stored, 2, 2, (*op).load),
		action("st.weak|volatile?."+spaces+"?.wb|cg|cs|wt?."+evictions+"?."+hint+"?."+stored, 2, 3, (*op).store),
		action("st.mmio?.relaxed|release."+scopes+"."+spaces+"?."+evictions+"?."+hint+"?."+stored, 2, 3, (*op).store),
		action("cvta.to?."+spaces+".u64", 2, 2, (*op).convertAddress),
		action("isspacep.global|"+sharedSpace+"|local", 2, 2, func(o *op) {
			o.write(0, pred, o.isIn(o.among(spaces), o.read(1, u64).As(emit.Generic)))
		}),
		action("cp.async.ca|cg."+sharedSpace+".global."+hint+"?."+prefetches+"?", 3, 5, (*op).copyAtOnce),
		action("cp.async.commit_group|wait_all", 0, 0, nothing),
		action("cp.async.wait_group", 1, 1, nothing),
		action("prefetch.global|local?.L1|L2|L2::evict_last|L2::evict_normal", 1, 1, nothing),
		action("prefetchu.L1", 1, 1, nothing),
		action("applypriority.global?.L2::evict_normal", 2, 2, nothing),
		action("discard.global?.L2", 2, 2, nothing),
		action("createpolicy.fractional|range.global?."+priorities+"."+priorities+"?.b64", 1, 4, func(o *op) {
			o.write(0, u64, o.number(emit.U64, 0))
		}),
	}
}

// space returns the type of a pointer into the instruction's state space. An address in local or constant memory is
// the generic one.
func (o *op) space() emit.Type {
	switch {
	case o.among(sharedSpace) != "":
		return emit.Shared
	case o.has("global"):
		return emit.Global
	}
	return emit.Generic
}

// address returns an operand in brackets as a pointer.
func (o *op) address(i int, space emit.Type) emit.Value {
	address, ok := o.in.Operands[i].(syntax.Address)
	if !ok {
		o.fail("operand %d is not an address in brackets", i+1)
	}
	if space == emit.Shared {
		return o.bits(address.Base, u32).As(space).Offset(int(address.Offset))
	}
	return o.bits(address.Base, u64).As(emit.Generic).As(space).Offset(int(address.Offset))
}

func (o *op) convertAddress() {
	address := o.read(1, u64)
	switch {
	case o.space() != emit.Shared:
	case o.has("to"):
		address = address.As(emit.Generic).As(emit.Shared).As(emit.U32).To(emit.U64)
	default:
		address = address.To(emit.U32).As(emit.Shared).As(emit.Generic).As(emit.U64)
	}
	o.write(0, u64, address)
}

func (o *op) isIn(space string, pointer emit.Value) emit.Value {
	switch space {
	case "global":
		return o.isIn("shared", pointer).Or(o.isIn("local", pointer)).Not()
	case "local":
		return o.Call(emit.Bool, "amdgcn.is.private", pointer)
	}
	return o.Call(emit.Bool, "amdgcn.is.shared", pointer)
}

// An access is how a load or a store is spelled.
type access struct {
	t      emit.Type
	prefix string
	order  string
	// fenced is set for one that is too wide to be atomic, and is ordered by a fence.
	fenced bool
}

// access makes a volatile one of any that must get past the first-level cache: on an AMD GPU, that does.
func (o *op) access() access {
	t := emit.Type{Bits: o.types[0].bits}.Times(o.vectorLength())
	switch ordered := o.has("relaxed", "acquire", "release"); {
	case ordered && t.Width() <= 64:
		return access{t: t.Raw(), prefix: "atomic", order: o.ordering()}
	case ordered || o.has("volatile", "cv", "wt") || o.is("ld") && o.has("cg") && !o.has("nc"):
		return access{t: t, prefix: "volatile", fenced: o.has("acquire", "release")}
	}
	return access{t: t}
}

func (o *op) load() {
	t, a := o.types[0], o.access()
	value := o.Compute(a.t, "load", a.prefix, a.t, ",", o.address(1, o.space()), a.order, emit.Alignment(a.t))
	if a.fenced {
		o.Fence(o.scope(), "acquire")
	}
	o.writeVector(0, t, value.Split(emit.Type{Bits: t.bits}))
}

func (o *op) store() {
	a := o.access()
	if a.fenced {
		o.Fence(o.scope(), "release")
	}
	value := emit.Join(o.readVector(1, o.vectorLength(), o.types[0])...).As(a.t)
	o.Do("store", a.prefix, value, ",", o.address(0, o.space()), a.order, emit.Alignment(a.t))
}

// copyAtOnce is cp.async. A fourth operand says how many of the bytes to read, or that none is: the rest are zeros.
func (o *op) copyAtOnce() {
	to, from, size := o.address(0, emit.Shared), o.address(1, emit.Global), int(o.immediate(2))
	if size != 4 && size != 8 && size != 16 {
		o.fail("the size is %d, and not 4, 8 or 16", size)
	}
	t := emit.U32.Times(size / 4)
	copyAll := func() { to.Store(from.Load(t)) }
	if n := len(o.in.Operands); n == 3 || n == 4 && o.has(hint) {
		copyAll()
		return
	}
	var count emit.Value
	if name, ok := o.in.Operands[3].(syntax.Name); ok && o.named(name.Text).Type == emit.Bool {
		count = o.number(emit.U32, size).Unless(o.read(3, pred), 0)
	} else {
		count = o.read(3, u32)
	}
	o.IfElse(count.Order("ge", size), copyAll, func() {
		to.Store(o.Value(t, "zeroinitializer"))
		o.If(count.Differs(0), func() {
			o.Count(count, func(i emit.Value) { to.Offset(i).Store(from.Offset(i).Load(emit.U8)) })
		})
	})
}
