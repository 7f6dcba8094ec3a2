package isa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// In a fragment of 8 rows, each row is spread over four neighbouring lanes: the lane's quad. These instructions move
// elements with shuffles, and multiply on the vector units where cores.go has nothing better.
func matrixRows() []Row {
	const dense, bytes, nibbles = "mma.sync.aligned.", ".row.col.satfinite?.s32.u8|s8.u8|s8.s32", ".row.col.satfinite?.s32.u4|s4.u4|s4.s32"
	const fragments = ".sync.aligned.m8n8.x1|x2|x4.trans?." + sharedSpace + "?.b16"
	return []Row{
		amongLanes("ldmatrix"+fragments, 2, 2, 2, (*op).loadMatrix),
		amongLanes("stmatrix"+fragments, 2, 2, 2, (*op).storeMatrix),
		amongLanes("movmatrix.sync.aligned.m8n8.trans.b16", 2, 2, 2, func(o *op) { o.write(0, u32, o.transposed(o.read(1, u32))) }),
		amongLanes(dense+"m16n8k8|m16n8k16.row.col.f16.f16.f16.f16", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m16n8k8|m16n8k16.row.col.f32.f16.f16.f32", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m16n8k8|m16n8k16.row.col.f32.bf16.bf16.f32", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m16n8k4|m16n8k8.row.col.f32.tf32.tf32.f32", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m8n8k4.row.col.rn?.f64.f64.f64.f64", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m8n8k16|m16n8k16|m16n8k32"+bytes, 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m8n8k32|m16n8k32|m16n8k64"+nibbles, 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m8n8k128|m16n8k128|m16n8k256.row.col.s32.b1.b1.s32.xor|and.popc", 4, 4, 4, (*op).multiplyMatrices),
		amongLanes(dense+"m8n8k4.row|col.row|col.f16.f16.f16.f16", 4, 4, 4, (*op).multiplyInQuadPairs),
		amongLanes(dense+"m8n8k4.row|col.row|col.f32.f16.f16.f32", 4, 4, 4, (*op).multiplyInQuadPairs),
	}
}

func (o *op) quad() emit.Value { return o.lane().Shr(2) }

func (o *op) placeInQuad() emit.Value { return o.lane().And(3) }

// transposed returns the caller's two elements of the transpose of an 8 by 8 fragment.
func (o *op) transposed(pair emit.Value) emit.Value {
	source, shift := o.placeInQuad().Shl(3).Or(o.quad().Shr(1)), o.quad().And(1).Shl(4)
	low, high := o.readLane(pair, source).Shr(shift), o.readLane(pair, source.Or(4)).Shr(shift)
	return low.And(0xffff).Or(high.Shl(16))
}

// fragmentAddresses returns where the caller's pair of each matrix lies. Eight lanes give the rows of one.
func (o *op) fragmentAddresses(i int) []emit.Value {
	row := o.address(i, o.space()).As(emit.Shared).As(emit.U32)
	addresses := make([]emit.Value, o.among("x1|x2|x4")[1]-'0')
	for matrix := range addresses {
		addresses[matrix] = o.readLane(row, o.quad().Add(8*matrix)).As(emit.Shared).Offset(o.placeInQuad().Shl(2))
	}
	return addresses
}

func (o *op) transposeIfAsked(pairs []emit.Value) []emit.Value {
	for i := 0; i < len(pairs) && o.has("trans"); i++ {
		pairs[i] = o.transposed(pairs[i])
	}
	return pairs
}

func (o *op) loadMatrix() {
	o.syncWarp()
	var pairs []emit.Value
	for _, address := range o.fragmentAddresses(1) {
		pairs = append(pairs, address.Load(emit.U32))
	}
	o.syncWarp()
	o.writeVector(0, u32, o.transposeIfAsked(pairs))
}

func (o *op) storeMatrix() {
	o.syncWarp()
	addresses := o.fragmentAddresses(0)
	for i, pair := range o.transposeIfAsked(o.readVector(1, len(addresses), u32)) {
		addresses[i].Store(pair)
	}
	o.syncWarp()
}

// register is the type of the registers that hold a fragment's elements.
func register(element dataType) dataType {
	if element.bits == 64 {
		return u64
	}
	return u32
}

// summed widens a half, since sums of those are kept in floats.
func summed(x emit.Value) emit.Value {
	if x.Type == emit.F16 {
		return x.To(emit.F32)
	}
	return x
}

// addends returns the caller's elements of C.
func (o *op) addends(count int) []emit.Value {
	t := o.types[3]
	var elements []emit.Value
	for _, bits := range o.readVector(3, count*t.bits/register(t).bits, register(t)) {
		for _, element := range t.unpack(bits) {
			elements = append(elements, summed(element))
		}
	}
	return elements
}

// setProduct writes the caller's elements of D.
func (o *op) setProduct(elements []emit.Value) {
	t := o.types[0]
	for i, element := range elements {
		elements[i] = element.To(t.value)
	}
	var registers []emit.Value
	for part := range slices.Chunk(elements, register(t).bits/t.bits) {
		registers = append(registers, t.pack(part...))
	}
	o.writeVector(0, register(t), registers)
}

// multiplyMatrices serves each shape whose A is made of fragments of 8 rows, down and then across. The caller has
// columns 2t and 2t+1 of its quad's rows of D, where t is its place in the quad, and quad n has column n of B.
func (o *op) multiplyMatrices() {
	var m, k int
	for _, modifier := range o.in.Modifiers {
		if strings.Contains(modifier, "n8k") {
			_, _ = fmt.Sscanf(modifier, "m%dn8k%d", &m, &k) // The pattern has checked it.
		}
	}
	holder := register(o.types[1])
	down, across := m/8, k*o.types[1].bits/holder.bits/4
	a, b := o.readFactor(1, down*across), o.readFactor(2, across)
	addends := o.addends(2 * down)
	sums := make([]emit.Variable, len(addends))
	for i, addend := range addends {
		if sums[i] = o.Hold(addend); o.has("satfinite") {
			sums[i].Set(addend.Like(0))
		}
	}
	switch core, found := o.core(); {
	case !found:
		o.multiplyOnVectorUnits(a, b, sums)
	case o.sharesWave():
		// A core takes the whole wave, active or not.
		isWhole := o.Call(emit.U64, "amdgcn.ballot.i64", o.number(emit.Bool, 1)).Equal(-1)
		o.IfElse(isWhole.Apply("expect", isWhole.Like(1)),
			func() { o.multiplyOnCore(core, a, b, sums) }, func() { o.multiplyOnVectorUnits(a, b, sums) })
	default:
		o.multiplyOnCore(core, a, b, sums)
	}
	for i, addend := range addends {
		if addends[i] = sums[i].Get(); o.has("satfinite") {
			addends[i] = addend.Apply("sadd.sat", addends[i])
		}
	}
	o.setProduct(addends)
}

// readFactor returns the caller's registers of A or B, without the bits that tf32 lacks.
func (o *op) readFactor(operand, count int) []emit.Value {
	registers := o.readVector(operand, count, register(o.types[operand]))
	for i := 0; i < count && o.has("tf32"); i++ {
		registers[i] = registers[i].And(^0x1fff)
	}
	return registers
}

func (o *op) multiplyOnVectorUnits(a, b []emit.Value, sums []emit.Variable) {
	down, across := len(sums)/2, len(b)
	o.Count(4, func(place emit.Value) {
		for part := range across {
			left := o.placeInQuad().Shl(3).Or(place)
			columns := []emit.Value{o.readLane(b[part], left), o.readLane(b[part], left.Or(4))}
			for half := range down {
				row := o.readLane(a[part*down+half], o.quad().Shl(2).Or(place))
				for i, column := range columns {
					sums[2*half+i].Set(o.accumulate(row, column, sums[2*half+i].Get()))
				}
			}
		}
	})
}

// accumulate adds the products of the elements of two registers to a sum.
func (o *op) accumulate(row, column, sum emit.Value) emit.Value {
	switch {
	case o.has("b1"):
		return sum.Add(row.Binary(o.which("xor", "and"), column).Apply("ctpop"))
	case o.has("u8", "s8"):
		return o.dotOfBytes(row.As(o.types[1].value.Sized(32)), column.As(o.types[2].value.Sized(32)), sum)
	}
	a, b := o.types[1].unpack(row), o.types[2].unpack(column)
	if sum.Type.Kind != emit.Float {
		return dot(a, b, sum)
	}
	for i := range a {
		sum = summed(a[i]).Apply("fma", summed(b[i]), sum)
	}
	return sum
}

// multiplyInQuadPairs is Volta's shape, which makes four products. Each belongs to a quad and the one 16 lanes on.
func (o *op) multiplyInQuadPairs() {
	var layouts []string
	for _, modifier := range o.in.Modifiers {
		if modifier == "row" || modifier == "col" {
			layouts = append(layouts, modifier)
		}
	}
	// fetch returns element k of a row of A, or of a column of B. `whole` tells that one lane has all four.
	fetch := func(operand int, whole bool, line, k emit.Value) emit.Value {
		place, index := k, line.And(3)
		if whole {
			place, index = index, place
		}
		four := o.readLane(u32.pack(o.readVector(operand, 2, u32)...), o.lane().And(12).Or(line.And(4).Shl(2)).Or(place))
		return summed(four.Shr(index.Shl(4).To(emit.U64)).To(emit.U16).As(emit.F16))
	}
	elements := o.addends(8)
	lane := o.lane()
	lower := lane.And(16).Shr(2)
	for i := range elements {
		row, column := lower.Or(lane.And(3)), lane.Like(i)
		if o.types[0] == f32 {
			row, column = lower.Or(lane.And(1)).Or(i&2), lane.And(2).Or(i&5)
		}
		sum := o.Hold(elements[i])
		o.Count(4, func(k emit.Value) {
			sum.Set(fetch(1, layouts[0] == "row", row, k).Apply("fma", fetch(2, layouts[1] == "col", column, k), sum.Get()))
		})
		elements[i] = sum.Get()
	}
	o.setProduct(elements)
}
