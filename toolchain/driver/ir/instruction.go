package ir

import (
	"slices"
	"strings"
)

// An Instruction is `Result = Tokens, Metadata`.
type Instruction struct {
	Result   string // Empty if there is none.
	Tokens   Tokens // From the opcode on. A call's `tail` hint is dropped.
	Metadata Tokens // Pairs of a kind and a node, such as !dbg !7.
}

// Build makes an instruction of what Join takes.
func Build(parts ...any) *Instruction { return newInstruction(Join(parts...)) }

func newInstruction(tokens Tokens) *Instruction {
	in := &Instruction{}
	if len(tokens) > 2 && tokens[1] == "=" {
		in.Result, tokens = tokens[0], tokens[2:]
	}
	if tokens[0] == "tail" || tokens[0] == "notail" {
		tokens = tokens[1:]
	}
	n := len(tokens)
	for ; n > 3 && tokens[n-3] == "," && tokens[n-2][0] == '!' && tokens[n-1][0] == '!'; n -= 3 {
		in.Metadata = append(in.Metadata, tokens[n-2], tokens[n-1])
	}
	in.Tokens = tokens[:n:n]
	return in
}

func (in *Instruction) String() string {
	var text strings.Builder
	in.write(&text)
	return text.String()
}

func (in *Instruction) write(text *strings.Builder) {
	if in.Result != "" {
		text.WriteString(in.Result)
		text.WriteString(" = ")
	}
	in.Tokens.write(text)
	for i := 0; i < len(in.Metadata); i += 2 {
		text.WriteString(", ")
		in.Metadata[i : i+2].write(text)
	}
}

// Clone returns a copy that shares nothing with the original.
func (in *Instruction) Clone() *Instruction {
	return &Instruction{in.Result, slices.Clone(in.Tokens), slices.Clone(in.Metadata)}
}

// Op returns the opcode.
func (in *Instruction) Op() string { return in.Tokens[0] }

// Operands returns the fields after the opcode. The first includes the instruction's flags.
func (in *Instruction) Operands() []Tokens { return in.Tokens[1:].Split() }

// IsDebugRecord reports whether this is a note for debuggers and no instruction.
func (in *Instruction) IsDebugRecord() bool { return in.Op()[0] == '#' }

// IsLifetimeMarker reports whether this only tells where a variable's life starts or ends.
func (in *Instruction) IsLifetimeMarker() bool {
	return strings.HasPrefix(in.Callee(), "@llvm.lifetime.")
}

var isOrdering = Set("syncscope unordered monotonic acquire release seq_cst")

// Address returns the pointer operand of a load, a store or an atomic instruction, and nil for any other.
func (in *Instruction) Address() Tokens {
	var operand Tokens
	switch in.Op() {
	case "load", "store":
		operand = in.Operands()[1]
	case "atomicrmw", "cmpxchg":
		operand = in.Operands()[0]
	}
	if i := slices.IndexFunc(operand, isOrdering); i >= 0 {
		return operand[:i]
	}
	return operand
}

// Attached returns the metadata node of a kind, or "".
func (in *Instruction) Attached(kind string) string {
	if i := slices.Index(in.Metadata, kind); i >= 0 {
		return in.Metadata[i+1]
	}
	return ""
}

// Attach adds a metadata node.
func (in *Instruction) Attach(kind, node string) *Instruction {
	in.Metadata = append(in.Metadata, kind, node)
	return in
}

// KeepMetadata drops the attachments of the other kinds.
func (in *Instruction) KeepMetadata(keep func(kind string) bool) {
	kept := in.Metadata[:0]
	for i := 0; i < len(in.Metadata); i += 2 {
		if keep(in.Metadata[i]) {
			kept = append(kept, in.Metadata[i], in.Metadata[i+1])
		}
	}
	in.Metadata = kept
}

// At gives the instruction the source location of another.
func (in *Instruction) At(other *Instruction) *Instruction {
	if location := other.Attached("!dbg"); location != "" {
		in.Attach("!dbg", location)
	}
	return in
}

// argumentsAt returns the index of the parenthesis that opens a call's arguments, or -1.
func (in *Instruction) argumentsAt() int {
	if in.Op() != "call" && in.Op() != "musttail" {
		return -1
	}
	// A named return type can stand before the parameter types of a variadic callee, so the last wins.
	found := -1
	for i := 1; i < len(in.Tokens); i++ {
		if nesting(in.Tokens[i]) <= 0 {
			continue
		}
		before := in.Tokens[i-1]
		if in.Tokens[i] == "(" && (strings.IndexByte(`@%")`, before[0]) >= 0 || isEmptyValue(before)) {
			found = i
		}
		i = in.Tokens.Closing(i)
	}
	return found
}

var isEmptyValue = Set("null undef poison")

// Callee returns what a call calls: a global, a local, or "asm". It is "" for any other instruction.
func (in *Instruction) Callee() string {
	at := in.argumentsAt()
	switch {
	case at < 0:
		return ""
	case in.Tokens[at-1][0] == '"':
		return "asm"
	}
	return in.Tokens[at-1]
}

// Arguments returns a call's arguments, each with its type and attributes.
func (in *Instruction) Arguments() []Tokens {
	at := in.argumentsAt()
	return in.Tokens[at+1 : in.Tokens.Closing(at)].Split()
}

// Redirect gives a call another callee and other arguments.
func (in *Instruction) Redirect(callee string, arguments []Tokens) {
	at := in.argumentsAt()
	in.Tokens = Join(in.Tokens[:at-1], Tokens{callee, "("}, List(arguments), in.Tokens[in.Tokens.Closing(at):])
}

// Assembly returns the text and the constraints of a call of inline assembly.
func (in *Instruction) Assembly() (text, constraints string) {
	at := in.argumentsAt()
	return Unquote(in.Tokens[at-3]), Unquote(in.Tokens[at-1])
}

// An Incoming is one entry of a phi.
type Incoming struct {
	Value Tokens
	From  string
}

// Incoming returns a phi's entries. They share their tokens with the instruction.
func (in *Instruction) Incoming() []Incoming {
	_, entries := cutType(in.Tokens[1:])
	var all []Incoming
	for _, entry := range entries.Split() {
		all = append(all, Incoming{entry[1 : len(entry)-3], entry[len(entry)-2]})
	}
	return all
}

// Replace changes every use of a name.
func (in *Instruction) Replace(old, name string) {
	for i, token := range in.Tokens {
		if token == old {
			in.Tokens[i] = name
		}
	}
}
