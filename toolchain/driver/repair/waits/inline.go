package waits

import (
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// An inliner makes copies of functions that hold the bodies of chosen callees. The copies have no phis.
type inliner struct {
	*program
	chooses func(call *ir.Instruction) bool
	// flat has nil for a function whose callees are being inlined.
	flat map[*ir.Function]*ir.Function
	// stillCalled has the functions that were chosen and could not be inlined.
	stillCalled map[string]bool
}

func newInliner(p *program, chooses func(*ir.Instruction) bool) *inliner {
	return &inliner{p, chooses, map[*ir.Function]*ir.Function{}, map[string]bool{}}
}

// body returns a copy that the caller may edit.
func (n *inliner) body(f *ir.Function) *ir.Function { return clone(n.prepare(f)) }

// named returns the name that a value or a block has in a copy. Numbered ones would have to stay in order.
func named(token string) string {
	if ir.IsNumbered(token) {
		return ir.Derive(token, "wait")
	}
	return token
}

func clone(f *ir.Function) *ir.Function {
	tokens := func(original ir.Tokens) (copied ir.Tokens) {
		for _, token := range original {
			copied = append(copied, named(token))
		}
		return copied
	}
	c := &ir.Function{Prefix: f.Prefix, Name: f.Name, Suffix: f.Suffix}
	for _, parameter := range f.Parameters {
		c.Parameters = append(c.Parameters, tokens(parameter))
	}
	for _, block := range f.Blocks {
		copied := &ir.Block{Label: named(block.Label)}
		for _, in := range block.Instructions {
			copied.Instructions = append(copied.Instructions,
				&ir.Instruction{Result: named(in.Result), Tokens: tokens(in.Tokens), Metadata: slices.Clone(in.Metadata)})
		}
		c.Blocks = append(c.Blocks, copied)
	}
	return c
}

// prepare returns nil if the function is being prepared already, which means that it is recursive.
func (n *inliner) prepare(f *ir.Function) *ir.Function {
	if flat, ok := n.flat[f]; ok {
		return flat
	}
	n.flat[f] = nil
	flat := clone(f)
	callees := map[*ir.Instruction]*ir.Function{}
	for i, block := range f.Blocks {
		for j, in := range block.Instructions {
			if callee := n.functions[in.Callee()]; callee != nil && !callee.IsDeclaration() && n.chooses(in) {
				if body := n.prepare(callee); body != nil && canInline(callee, in) {
					callees[flat.Blocks[i].Instructions[j]] = body
				} else {
					n.stillCalled[callee.Name] = true
				}
			}
		}
	}
	demotePhis(n.module, flat)
	var blocks []*ir.Block
	var slots []*ir.Instruction
	for _, whole := range flat.Blocks {
		piece := &ir.Block{Label: whole.Label}
		for _, in := range whole.Instructions {
			if callees[in] == nil {
				piece.Instructions = append(piece.Instructions, in)
				continue
			}
			body, rest := n.expand(in, callees[in], &slots)
			piece.Add("br label", body[0].Label)
			blocks, piece = append(append(blocks, piece), body...), rest
		}
		blocks = append(blocks, piece)
	}
	prepend(blocks[0], slots)
	flat.Blocks, n.flat[f] = blocks, flat
	return flat
}

func canInline(callee *ir.Function, call *ir.Instruction) bool {
	return len(callee.Parameters) == len(call.Arguments()) &&
		!slices.ContainsFunc(callee.Parameters, func(p ir.Tokens) bool { return p.Has("byval") || p.Has("...") })
}

// expand returns the callee's blocks as they run for one call, and the block that they return to.
func (n *inliner) expand(call *ir.Instruction, callee *ir.Function, slots *[]*ir.Instruction) (body []*ir.Block, rest *ir.Block) {
	m := n.module
	names := map[string]ir.Tokens{}
	for i, argument := range call.Arguments() {
		names[callee.Parameters[i].Last()] = valueOf(argument)
	}
	for _, block := range callee.Blocks {
		names[block.Label] = ir.Tokens{m.Temporary()}
		for _, in := range block.Instructions {
			if in.Result != "" {
				names[in.Result] = ir.Tokens{m.Temporary()}
			}
		}
	}
	rest = &ir.Block{Label: m.Temporary()}
	var result string
	if call.Result != "" {
		result = newSlot(m, slots, resultType(m, call))
		rest.Instructions = append(rest.Instructions, load(call.Result, resultType(m, call), result))
	}
	place := m.InlinedAt(call)
	hoisted := map[string]bool{}
	for _, block := range callee.Blocks {
		copied := &ir.Block{Label: names[block.Label][0]}
		for _, original := range block.Instructions {
			in := rename(original, names)
			switch {
			case !place(in):
			case block == callee.Blocks[0] && (in.Op() == "alloca" || in.Op() == "addrspacecast" && hoisted[in.Tokens[len(in.Tokens)-3]]):
				hoisted[in.Result], *slots = true, append(*slots, in)
			case in.Op() == "ret":
				if result != "" {
					copied.Add("store", in.Tokens[1:], ",", slotType, result)
				}
				copied.Add("br label", rest.Label)
			default:
				copied.Instructions = append(copied.Instructions, in)
			}
		}
		body = append(body, copied)
	}
	return body, rest
}

func rename(original *ir.Instruction, names map[string]ir.Tokens) *ir.Instruction {
	in := &ir.Instruction{Metadata: slices.Clone(original.Metadata)}
	if original.Result != "" {
		in.Result = names[original.Result][0]
	}
	for _, token := range original.Tokens {
		if name, ok := names[token]; ok {
			in.Tokens = append(in.Tokens, name...)
		} else {
			in.Tokens = append(in.Tokens, token)
		}
	}
	return in
}
