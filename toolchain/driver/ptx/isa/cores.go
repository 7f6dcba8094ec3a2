package isa

import (
	"fmt"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
)

// The macros with which a target chooses. rules_hip/matrix/cores.h reads them too, and lists the same GPUs.
const (
	noCores       = "RULES_HIP_NO_MATRIX_CORES"
	flushesHalves = "RULES_HIP_MATRIX_FLUSHES_HALVES"
)

type generation int

const (
	cdna1 generation = iota + 1
	cdna2
	cdna3
	rdna3
	rdna4
)

var generations = map[string]generation{
	"gfx908": cdna1,
	"gfx90a": cdna2,
	"gfx940": cdna3, "gfx941": cdna3, "gfx942": cdna3, "gfx950": cdna3, "gfx9-4-generic": cdna3,
	"gfx1100": rdna3, "gfx1101": rdna3, "gfx1102": rdna3, "gfx1103": rdna3, "gfx11-generic": rdna3,
	"gfx1150": rdna3, "gfx1151": rdna3, "gfx1152": rdna3, "gfx1153": rdna3, "gfx1154": rdna3,
	"gfx1200": rdna4, "gfx1201": rdna4, "gfx12-generic": rdna4,
}

// A core is one of AMD's instructions that pair 16 left lines with 16 right ones. Lane l has a part of line l%16 of
// each side, and gets some of the sums of right line l%16.
type core struct {
	generation
	intrinsic string
	// part is the type of what a lane has of a line.
	part emit.Type
}

// core finds the instruction for the types of an mma. Doubles get none, since PTX fixes how their sums round.
func (o *op) core() (core, bool) {
	target, element := o.function.Target, o.types[1].name
	g := generations[target.Processor]
	switch {
	case g == 0 || target.Defines(noCores):
	case g >= rdna3:
		held := map[generation]int{rdna3: 16, rdna4: 8}[g]
		switch element {
		case "f16":
			return core{g, fmt.Sprintf("wmma.f32.16x16x16.f16.v8f32.v%df16", held), emit.F16.Times(held)}, true
		case "bf16":
			return core{g, fmt.Sprintf("wmma.f32.16x16x16.bf16.v8f32.v%di16", held), emit.U16.Times(held)}, true
		case "s8", "u8":
			return core{g, fmt.Sprintf("wmma.i32.16x16x16.iu8.v8i32.v%di32", held/4), emit.U32.Times(held / 4)}, true
		}
	// CDNA 2 takes a half below 2^-14 for zero, so it gets floats.
	case element == "f16" && (g != cdna2 || target.Defines(flushesHalves)):
		return core{g, "mfma.f32.16x16x16f16", emit.F16.Times(4)}, true
	case element == "bf16" && g != cdna1:
		return core{g, "mfma.f32.16x16x16bf16.1k", emit.U16.Times(4)}, true
	case o.has("f16", "bf16", "tf32"):
		return core{g, "mfma.f32.16x16x4f32", emit.F32}, true
	case element != "s8" || o.has("u8"):
	case g == cdna3:
		return core{g, "mfma.i32.16x16x32.i8", emit.U64}, true
	default:
		return core{g, "mfma.i32.16x16x16i8", emit.U32}, true
	}
	return core{}, false
}

// multiplyOnCore has a core pair the columns of B, on the left, with each 8 rows of A. A quad has one such line, so
// a wave of two warps fills all 16, and the sums that mix the warps are dropped. A wave of one has each line twice.
func (o *op) multiplyOnCore(c core, a, b []emit.Value, sums []emit.Variable) {
	lane, quads := o.waveLane(), o.function.Target.WaveSize/4
	line := lane.And(15)
	// With the columns in this order, lane quads*t+q gets the two sums that place t of quad q is to have.
	var column emit.Value
	switch c.generation {
	case rdna3:
		column = line.And(1).Shl(2).Or(line.Shr(1).And(3))
	case rdna4:
		column = line.And(8).Shr(1).Or(line.And(3))
	default:
		column = line.And(2).Shl(2).Or(line.And(12).Shr(1)).Or(line.And(1))
	}
	left := o.gatherLine(c, b, column)
	isSecondPair, holder := lane.And(8).Differs(0), o.placeInQuad().Mul(quads).Or(lane.Shr(2))
	sum, down := sums[0].Type, len(sums)/2
	for half := range down {
		var row []emit.Value
		for part := range b {
			row = append(row, a[part*down+half])
		}
		tile := o.Value(sum.Times(64/quads), "zeroinitializer")
		for i, right := range o.gatherLine(c, row, line.And(quads-1)) {
			tile = o.addToTile(c, left[i], right, tile)
		}
		own := tile.Split(sum)
		for i, total := range sums[2*half:][:2] {
			total.Set(total.Get().Add(o.readWaveLane(own[i].Unless(isSecondPair, own[2+i]), holder)))
		}
	}
}

// gatherLine returns the caller's part of the line that a quad of the wave has, for each instruction that it takes.
// Both sides get the same order along their lines, which is all that a sum needs.
func (o *op) gatherLine(c core, registers []emit.Value, quad emit.Value) (parts []emit.Value) {
	places := max(map[generation]int{rdna3: 4, rdna4: 2}[c.generation], 1)
	first := quad.Shl(2).Or(o.waveLane().Shr(4).Mul(places).And(3))
	var words []emit.Value
	for place := range places {
		for _, register := range registers {
			word := o.readWaveLane(register, first.Or(place))
			if c.part != emit.F32 {
				words = append(words, word)
				continue
			}
			for _, element := range o.types[1].unpack(word) {
				words = append(words, summed(element))
			}
		}
	}
	size := c.part.Width() / 32
	for len(words)%size != 0 {
		words = append(words, o.number(emit.U32, 0))
	}
	for part := range slices.Chunk(words, size) {
		parts = append(parts, emit.Join(part...).As(c.part))
	}
	return parts
}

func (o *op) addToTile(c core, left, right, tile emit.Value) emit.Value {
	arguments := []emit.Value{left, right, tile}
	if c.generation < rdna3 {
		noBroadcast := o.number(emit.U32, 0)
		arguments = append(arguments, noBroadcast, noBroadcast, noBroadcast)
	} else if tile.Type.Kind != emit.Float {
		isSigned := func(t dataType) emit.Value { return o.Value(emit.Bool, fmt.Sprint(t.value.Kind == emit.Signed)) }
		arguments = []emit.Value{isSigned(o.types[2]), left, isSigned(o.types[1]), right, tile, o.number(emit.Bool, 0)}
	}
	return o.Call(tile.Type, "amdgcn."+c.intrinsic, arguments...)
}
