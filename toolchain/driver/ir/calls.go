package ir

// A CallGraph says which functions can call which. An indirect call can reach every function whose address
// is taken.
type CallGraph struct {
	functions []*Function
	callees   map[string][]string
	callers   map[string][]string
	escaped   map[string]bool
}

// anyPointer is the node that stands between the indirect calls and the functions whose address is taken.
const anyPointer = "*"

// CallGraph builds the graph of the module as it is now.
func (m *Module) CallGraph() *CallGraph {
	g := &CallGraph{m.Functions, map[string][]string{}, map[string][]string{}, map[string]bool{}}
	seen := map[[2]string]bool{}
	connect := func(from, to string) {
		if edge := [2]string{from, to}; !seen[edge] {
			seen[edge] = true
			g.callees[from] = append(g.callees[from], to)
			g.callers[to] = append(g.callers[to], from)
		}
	}
	noteAddresses := func(tokens Tokens) {
		for i, token := range tokens {
			if token[0] == '@' && (i+1 == len(tokens) || tokens[i+1] != "(") {
				g.escaped[token] = true
				connect(anyPointer, token)
			}
		}
	}
	for _, global := range m.Globals {
		noteAddresses(global.Tokens)
		if global.Tokens.Has("alias") {
			connect(global.Name, global.Tokens.Last())
		}
	}
	for _, f := range m.Functions {
		for in := range f.Instructions() {
			noteAddresses(in.Tokens)
			if target := target(in); target != "" {
				connect(f.Name, target)
			}
		}
	}
	return g
}

func target(in *Instruction) string {
	switch callee := in.Callee(); {
	case callee == "" || callee == "asm":
		return ""
	case callee[0] == '@':
		return callee
	}
	return anyPointer
}

// Escapes reports whether a function's address is taken.
func (g *CallGraph) Escapes(f *Function) bool { return g.escaped[f.Name] }

// Callers returns the names of what calls a function by its name. If the function escapes, not all of those are functions.
func (g *CallGraph) Callers(f *Function) []string { return g.callers[f.Name] }

// A FunctionSet is a set of functions, by name.
type FunctionSet map[string]bool

// CalledBy reports whether an instruction can call a member of the set.
func (s FunctionSet) CalledBy(in *Instruction) bool { return s[target(in)] }

// Reaching returns the functions that can execute an instruction that matches, themselves or through calls.
func (g *CallGraph) Reaching(match func(*Instruction) bool) FunctionSet {
	var start []string
	for _, f := range g.functions {
		if f.Contains(match) {
			start = append(start, f.Name)
		}
	}
	return closure(start, g.callers)
}

// From returns some functions and all that can run while they do.
func (g *CallGraph) From(functions ...*Function) FunctionSet {
	var start []string
	for _, f := range functions {
		start = append(start, f.Name)
	}
	return closure(start, g.callees)
}

func closure(work []string, edges map[string][]string) FunctionSet {
	set := FunctionSet{}
	for len(work) > 0 {
		name := work[len(work)-1]
		work = work[:len(work)-1]
		if !set[name] {
			set[name] = true
			work = append(work, edges[name]...)
		}
	}
	return set
}
