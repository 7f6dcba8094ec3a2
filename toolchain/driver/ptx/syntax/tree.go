// Package syntax parses the PTX of one asm statement. It knows the grammar, and no instruction.
package syntax

// An Item is an Open, a Close, a Label, a Declaration or an Instruction. Braces are items and not a tree,
// because one asm statement may open a block that a later one closes.
type Item interface{ item() }

// Open starts a block.
type Open struct{}

// Close ends a block.
type Close struct{}

// A Label names the place before the next instruction.
type Label string

// A Declaration makes a register: `.reg .v2 .f32 name`, or with `name<Count>` those from name0 on.
type Declaration struct {
	Name     string
	Type     string // Without its dot.
	Elements int    // 0 unless it is a vector.
	Count    uint64
}

// An Instruction is `@Guard Opcode.Modifiers Operands;`.
type Instruction struct {
	Guard     *Name
	Opcode    string
	Modifiers []string // Without their dots.
	Operands  []Operand
}

func (Open) item()        {}
func (Close) item()       {}
func (Label) item()       {}
func (Declaration) item() {}
func (Instruction) item() {}

// An Operand is a Name, an Integer, a Float, a Vector, a Pair or an Address.
type Operand interface{ operand() }

// A Name is a register, a special register, a label or the sink `_`. It includes a suffix such as `.x`.
type Name struct {
	Text     string
	Inverted bool // After `!`.
	Negated  bool // After `-`.
}

// An Integer is the value of a constant expression.
type Integer struct {
	Bits     uint64
	Unsigned bool
}

// A Float is a floating-point constant.
type Float struct {
	Bits   uint64
	Single bool // Written 0f..., so that Bits are a float's and not a double's.
}

// A Vector is `{a, b}`.
type Vector []Operand

// A Pair is the two destinations `a|b`.
type Pair [2]Name

// An Address is `[Base+Offset]`. Base is a Name or an Integer.
type Address struct {
	Base   Operand
	Offset int64
}

func (Name) operand()    {}
func (Integer) operand() {}
func (Float) operand()   {}
func (Vector) operand()  {}
func (Pair) operand()    {}
func (Address) operand() {}
