package isa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/pass"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/emit"
	"github.com/rules-hip/rules_hip/toolchain/driver/ptx/syntax"
)

// A Function translates the asm statements of one function, in their order. A register that a statement declares
// lasts until its block closes, which may be in a later one.
type Function struct {
	Target   pass.Target
	IsKernel bool
	// AnyArrives tells that Arrives holds for some instruction of the module.
	AnyArrives bool
	blocks     []block
}

// A block holds what was declared since a brace opened.
type block struct {
	declared map[string]syntax.Declaration
	// registers are made when they are first used, since a declaration may be of millions.
	registers map[string]emit.Variable
	labels    map[syntax.Label]string
}

type failure struct{ error }

// Translate writes the code of one statement. `operands` has the registers of its operands, by their numbers.
func (f *Function) Translate(b *emit.Builder, items []syntax.Item, operands []emit.Variable) (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case failure:
			err = problem.error
		default:
			panic(problem)
		}
	}()
	labels := nameLabels(b, items)
	if len(f.blocks) == 0 {
		f.open()
	}
	for i := range f.blocks {
		f.blocks[i].labels = nil
	}
	f.blocks[0].labels = labels[-1]
	for i, item := range items {
		switch item := item.(type) {
		case syntax.Open:
			f.open()
			f.blocks[len(f.blocks)-1].labels = labels[i]
		case syntax.Close:
			f.blocks = f.blocks[:max(len(f.blocks)-1, 1)]
		case syntax.Declaration:
			f.declare(item)
		case syntax.Label:
			label, _ := f.label(item)
			b.Reach(label)
		case syntax.Instruction:
			(&op{Builder: b, function: f, operands: operands, in: item}).run()
		}
	}
	return nil
}

// nameLabels returns the labels of each block, by the index of its Open, and under -1 those outside the statement's blocks.
func nameLabels(b *emit.Builder, items []syntax.Item) map[int]map[syntax.Label]string {
	labels := map[int]map[syntax.Label]string{-1: {}}
	open := []int{-1}
	for i, item := range items {
		switch item := item.(type) {
		case syntax.Open:
			open, labels[i] = append(open, i), map[syntax.Label]string{}
		case syntax.Close:
			open = open[:max(len(open)-1, 1)]
		case syntax.Label:
			own := labels[open[len(open)-1]]
			if own[item] != "" {
				panic(failure{fmt.Errorf("the label %s is defined twice", item)})
			}
			own[item] = b.Name()
		}
	}
	return labels
}

func (f *Function) open() {
	f.blocks = append(f.blocks, block{declared: map[string]syntax.Declaration{}, registers: map[string]emit.Variable{}})
}

func (f *Function) declare(d syntax.Declaration) {
	if _, ok := dataTypes[d.Type]; !ok {
		panic(failure{fmt.Errorf("the register %s has the unknown type .%s", d.Name, d.Type)})
	}
	innermost := f.blocks[len(f.blocks)-1]
	if d.Count > 0 {
		d.Name += "<>"
	}
	innermost.declared[d.Name] = d
	delete(innermost.registers, d.Name)
}

func (f *Function) label(name syntax.Label) (string, bool) {
	for _, block := range slices.Backward(f.blocks) {
		if label, ok := block.labels[name]; ok {
			return label, true
		}
	}
	return "", false
}

// declaration finds the innermost one of a name that has no suffix.
func (f *Function) declaration(name string) (syntax.Declaration, *block) {
	stem := strings.TrimRight(name, "0123456789")
	index, err := strconv.ParseUint(name[len(stem):], 10, 64)
	for _, block := range slices.Backward(f.blocks) {
		if d, ok := block.declared[name]; ok {
			return d, &block
		}
		if d := block.declared[stem+"<>"]; err == nil && index < d.Count {
			return d, &block
		}
	}
	return syntax.Declaration{}, nil
}

const elementNames = "xyzwrgba"

// register finds a declared register, or an element of one such as v.x.
func (f *Function) register(b *emit.Builder, name string) (emit.Variable, bool) {
	whole, suffix, _ := strings.Cut(name, ".")
	d, owner := f.declaration(whole)
	if element := strings.Index(elementNames, suffix) % 4; len(suffix) == 1 && 0 <= element && element < d.Elements {
		name = whole + "." + elementNames[element:element+1]
	} else if owner == nil || suffix != "" || d.Elements > 0 {
		return emit.Variable{}, false
	}
	if _, ok := owner.registers[name]; !ok {
		owner.registers[name] = b.Variable(emit.Type{Bits: dataTypes[d.Type].width()})
	}
	return owner.registers[name].In(b), true
}
