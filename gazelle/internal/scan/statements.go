package scan

import (
	"bytes"
	"slices"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// parser follows the statements at namespace scope, to find what a file declares and defines. It knows no
// types and expands no macros. It is a plain value, so that a conditional can save and restore it.
type parser struct {
	depth      int // Braces open since namespace scope.
	namespaces int // Namespaces and extern "C" blocks that are open.
	outermost  int // The value of namespaces inside the outermost namespace, or 0.
	anonymous  int // The same for the outermost unnamed namespace.
	// spaces has the hash of the name of each open namespace, as far as there is room.
	spaces [4]ID
	// inlineBody is the inline function or class whose body is open.
	inlineBody word
	deviceBody bool
	statement
}

type statement struct {
	traits         trait
	parens, angles int
	words          int // Identifiers outside brackets, specifiers aside.
	// last is the latest of those, and lastScope is the one that qualifies it. Neither is a use yet.
	last, lastScope word
	qualifier       word // The identifier before a :: that was just read.
	// function is the identifier before the likeliest parameter list.
	function, functionScope word
	signature               signature
	// leading are its first identifiers, and mentions counts them.
	leading  [8]ID
	mentions int
	// instance is the hash of the text of an explicit instantiation, or 0.
	instance ID
}

type trait uint32

const (
	isStatic trait = 1 << iota
	isInline       // Or anything else that lets a header hold the definition.
	isConst
	isExtern
	isLinkage // extern "C"
	isDevice
	isKernel
	isHost
	isAlias // typedef, using and the like, which name no symbol.
	isNamespace
	isClass
	isOperator
	isAttribute // The next parentheses are not a parameter list.
	isAssigned  // The rest of the declarator is an initializer.
	isNamed     // The name is settled: the rest is a list of bases or member initializers.
	inParameters
	isOverridable // __attribute__((weak))
	isBuiltin     // The type is built in, so that a variable of it has no constructor.
	runsCode      // It has an initializer that calls something, or __attribute__((constructor)).
	mayBeExtern   // It starts with a macro, as a library's exported variables do.
	hasValues     // What looks like a parameter list holds values, and so is a constructor's arguments.
)

var keywords = newVocabulary(map[trait]string{
	isStatic:    "static",
	isInline:    "inline __inline __inline__ __forceinline __forceinline__ template constexpr consteval",
	isConst:     "const",
	isExtern:    "extern",
	isDevice:    "__device__ __constant__ __managed__",
	isKernel:    "__global__",
	isHost:      "__host__",
	isAlias:     "typedef using static_assert _Static_assert __shared__",
	isNamespace: "namespace",
	isClass:     "class struct union enum",
	isAttribute: `__attribute__ __attribute __declspec __launch_bounds__ __cluster_dims__ __maxnreg__ __align__ alignas _Alignas
		asm __asm __asm__ decltype noexcept throw requires final override try catch _Pragma`,
	isOperator: "operator",
})

// attributes are those that bear on linking.
var attributes = newVocabulary(map[trait]string{isOverridable: "weak __weak__", runsCode: "constructor __constructor__"})

var externID, mainID, templateID = Hash("extern"), Hash("main"), Hash("template")

func (st *statement) has(t trait) bool { return st.traits&t != 0 }

// maxInstantiation is how much of an explicit instantiation is read to tell it from the others.
const maxInstantiation = 512

// word takes an identifier at namespace scope.
func (s *Scanner) word(w word) {
	p := &s.parser
	if p.mentions < len(p.leading) {
		p.leading[p.mentions] = w.id
		p.mentions++
	}
	if p.parens > 0 || p.angles > 0 || p.has(isAssigned|isNamed) {
		if p.has(inParameters) {
			p.signature.word(w.id)
		} else if p.parens > 0 && !p.has(isAssigned|isNamed) {
			p.traits |= attributes.of(w.id)
		}
		// Some write int (main)().
		if w.id == mainID && p.parens == 1 && p.has(inParameters) && p.words == 1 && parameterWords.of(p.function.id) == builtinType {
			p.function = w
		}
		s.use(w)
		return
	}
	if w.id == templateID && !p.has(isExtern) {
		if rest := bytes.TrimLeft(s.src[w.end:min(len(s.src), w.end+maxInstantiation)], " \t\n"); len(rest) > 0 && classes[rest[0]] == letter {
			text, _, _ := bytes.Cut(rest, []byte(";"))
			p.instance = Hash(string(text))
		}
	}
	if w.id == globalID || w.id == deviceID {
		s.use(w)
	}
	t := keywords.of(w.id)
	p.traits = p.traits&^isAttribute | t
	if t != 0 && t != isOperator || t == 0 && p.has(isOperator) {
		return
	}
	s.noteInvocation(w)
	if p.words == 0 && s.isCapitals(w) {
		p.traits |= mayBeExtern
	}
	if p.words == 0 && parameterWords.of(w.id) == builtinType {
		p.traits |= isBuiltin
	}
	if !p.last.empty() {
		s.use(p.last)
	}
	p.last, p.lastScope, p.qualifier = w, p.qualifier, word{}
	p.words++
}

// constant takes a number or a literal at namespace scope.
func (s *Scanner) constant(start, end int) {
	switch p := &s.parser; {
	case p.has(isExtern) && p.words == 0:
		p.traits |= isLinkage
	case !p.has(inParameters) || p.signature.defaulted:
	case p.signature.angles == 0 && p.parens == 1:
		p.traits |= hasValues
	default:
		p.signature.mix(Hash(string(s.src[start:end])))
	}
}

// punctuation takes the punctuation at pos and returns its end.
func (s *Scanner) punctuation(pos int) int {
	p, c := &s.parser, s.src[pos]
	switch {
	case c == '{':
		s.openBrace()
	case c == '}':
		s.closeBrace()
	case p.depth > 0:
		if opensLaunch(s.src, pos) {
			s.launch(pos)
		}
	case c == ';' && p.parens == 0:
		s.endDeclarator()
		p.statement = statement{}
	case c == '(' || c == '[':
		if c == '(' && p.parens == 0 && p.angles == 0 {
			s.openParameters()
		}
		if c == '(' && p.has(isAssigned) {
			p.traits |= runsCode
		}
		if c == '[' && p.has(inParameters) {
			p.signature.pending = 0
			p.signature.punctuation('*', true)
		}
		p.parens++
	case c == ')' || c == ']':
		if p.parens = max(p.parens-1, 0); p.parens == 0 {
			p.traits &^= inParameters
		}
	case p.has(inParameters):
		p.signature.punctuation(c, p.parens > 1)
	case p.parens > 0 || p.has(isOperator):
	case c == '<' && !p.has(isAssigned):
		p.angles++
	case c == '>':
		p.angles = max(p.angles-1, 0)
	case p.angles > 0:
	case bytes.HasPrefix(s.src[pos:], []byte("::")):
		p.qualifier = p.last
		return pos + 2
	case c == ':':
		p.traits |= isNamed
	case c == '=':
		p.traits |= isAssigned
	case c == ',' && !p.has(isNamed):
		s.endDeclarator()
		p.statement = statement{traits: p.traits &^ isAssigned, words: p.words, leading: p.leading, mentions: p.mentions}
	}
	return pos + 1
}

func opensLaunch(src []byte, pos int) bool {
	return bytes.HasPrefix(src[pos:], []byte("<<")) && bytes.HasPrefix(src[clex.SkipBlanks(src, pos+2):], []byte("<")) &&
		!bytes.HasSuffix(bytes.TrimRight(src[:pos], " \t\n"), []byte("operator"))
}

func (s *Scanner) launch(pos int) {
	if s.parser.deviceBody {
		s.add(pos, Item{Kind: Launch, Flags: Device, Text: s.holder()})
	} else if s.launchRun != s.run {
		s.launchRun = s.run
		s.add(pos, Item{Kind: Launch})
	}
}

// openParameters takes a parenthesis that may open a parameter list. Macros come before and after the name of
// a function, and are told from it by their capitals.
func (s *Scanner) openParameters() {
	p := &s.parser
	if p.has(isAttribute|isAssigned|isNamed) || p.last.empty() || p.function.id == mainID || !p.function.empty() && s.isCapitals(p.last) {
		return
	}
	if !p.function.empty() {
		s.use(p.function)
	}
	p.function, p.functionScope, p.last, p.signature = p.last, p.lastScope, word{}, signature{}
	p.traits = p.traits&^(isOperator|hasValues) | inParameters
}

func (s *Scanner) isCapitals(w word) bool {
	for _, c := range s.src[w.start:w.end] {
		if 'a' <= c && c <= 'z' {
			return false
		}
	}
	return true
}

func (s *Scanner) openBrace() {
	p := &s.parser
	switch {
	case p.depth == 0 && p.has(inParameters) && !p.signature.defaulted:
		p.traits |= hasValues
	case p.depth > 0 || p.parens > 0 || p.has(isAssigned):
	case p.has(isNamespace) || p.has(isLinkage) && p.words == 0:
		if p.namespaces < len(p.spaces) {
			p.spaces[p.namespaces] = p.last.id + p.lastScope.id
		}
		p.namespaces++
		if p.has(isNamespace) && p.outermost == 0 {
			p.outermost = p.namespaces
		}
		if p.has(isNamespace) && p.words == 0 && p.anonymous == 0 {
			p.anonymous = p.namespaces
		}
		p.statement = statement{}
		return
	case p.has(isClass) && (p.function.empty() || s.isCapitals(p.function)):
		if !p.last.empty() {
			s.add(p.last.start, Item{Kind: Declaration, Flags: Class, Name: s.text(p.last)})
		}
		p.inlineBody = p.last
		p.statement = statement{traits: p.traits & isAlias}
	case !p.function.empty():
		s.defineFunction()
		if p.has(isInline|isStatic) && p.functionScope.empty() {
			p.inlineBody = p.function
		}
		p.deviceBody = p.has(isDevice|isKernel) && !p.has(isHost)
		p.statement = statement{}
	case p.words > 1:
		p.traits |= isAssigned
	}
	p.depth++
}

func (s *Scanner) closeBrace() {
	p := &s.parser
	if p.depth > 0 {
		if p.depth--; p.depth == 0 {
			p.inlineBody, p.deviceBody = word{}, false
		}
		return
	}
	if p.anonymous == p.namespaces {
		p.anonymous = 0
	}
	if p.outermost == p.namespaces {
		p.outermost = 0
	}
	p.namespaces = max(p.namespaces-1, 0)
	p.statement = statement{}
}

// endDeclarator takes the end of a declarator that has no body.
func (s *Scanner) endDeclarator() {
	p := &s.parser
	switch {
	case p.instance != 0 && !p.function.empty():
		p.signature.hash = p.instance
		s.defineFunction()
	case p.instance != 0 && !p.last.empty():
		p.signature.hash = p.instance
		s.defineSymbol(p.last, p.last)
	case p.has(isAlias|isNamespace) || p.words < 2:
		for _, w := range [...]word{p.function, p.last} {
			if !w.empty() {
				s.use(w)
			}
		}
	case p.function.id == mainID && p.words > 2 && p.last.start > p.function.start && !s.isCapitals(p.last) && parameterWords.of(p.last.id) == 0:
		// The types of its parameters follow the list, as in K&R's C.
		s.defineFunction()
	case !p.function.empty() && !p.functionScope.empty():
		// A member is never declared outside its class: this is "= default".
		s.defineFunction()
	case !p.function.empty() && p.has(hasValues):
		s.startup(p.function)
	case !p.function.empty():
		// Only the types could tell "Registrar r(name);" from a function.
		if !p.has(isBuiltin | isExtern) {
			s.startup(p.function)
		}
		if !p.has(isStatic) {
			s.declare(p.function, p.signature.hash)
		}
	case p.last.empty():
	case p.has(isExtern) && !p.has(isAssigned):
		s.declare(p.last, 0)
	default:
		if p.has(mayBeExtern) && p.words > 2 && !p.has(isAssigned|isStatic) && p.lastScope.empty() {
			s.declare(p.last, 0)
		}
		if !p.has(isBuiltin | isDevice) {
			p.traits |= runsCode
		}
		if p.has(isConst) {
			p.traits |= isInline
		}
		s.defineSymbol(p.last, p.lastScope)
	}
}

func (s *Scanner) declare(name word, signature ID) {
	if s.parser.has(isOverridable) {
		s.weakNames = append(s.weakNames, s.text(name))
	}
	s.add(name.start, Item{Kind: Declaration, Name: s.text(name), Space: s.parser.space(word{}), Signature: signature})
}

// space returns the Space of a name that scope, if there is one, qualifies.
func (p *parser) space(scope word) uint32 {
	for _, id := range p.spaces[:min(p.namespaces, len(p.spaces))] {
		scope.id += id
	}
	return uint32(scope.id)
}

func (s *Scanner) defineFunction() { s.defineSymbol(s.parser.function, s.parser.functionScope) }

func (s *Scanner) defineSymbol(name, scope word) {
	p := &s.parser
	item := Item{Kind: Definition, Name: s.text(name), Text: s.text(scope), Space: p.space(scope), Signature: p.signature.hash}
	// A main that is a variable, a member or in a namespace is not the program's.
	if name.id == mainID && (p.function.empty() || !scope.empty() || p.outermost > 0) {
		return
	}
	if p.has(isStatic) || p.anonymous > 0 {
		item.Flags |= Local
	}
	if p.has(isInline) {
		item.Flags |= Weak
	}
	if p.has(isInline) && !p.function.empty() {
		item.Flags |= Inline
	}
	if p.has(isDevice) {
		item.Flags |= Device
	}
	if p.has(isKernel) {
		item.Flags |= Kernel
	}
	if p.has(isOverridable) {
		item.Flags |= Overridable | Weak
	}
	s.add(name.start, item)
	if p.has(runsCode) && !p.function.empty() {
		s.add(name.start, Item{Kind: Startup})
	} else if p.has(runsCode) {
		s.startup(name)
	}
}

// startup notes a variable whose type or initializer may run code.
func (s *Scanner) startup(name word) {
	runners := slices.DeleteFunc(slices.Clone(s.parser.leading[:s.parser.mentions]), func(id ID) bool { return id == name.id })
	s.add(name.start, Item{Kind: Startup, Uses: runners})
}

func (s *Scanner) markWeakNames() {
	if s.weakNames == nil {
		return
	}
	slices.Sort(s.weakNames)
	for i, it := range s.items {
		if _, found := slices.BinarySearch(s.weakNames, it.Name); found && it.Kind == Definition {
			s.items[i].Flags |= Overridable | Weak
		}
	}
}

// defineDanglingMain takes the end of a branch that holds the head of main, whose body follows the #endif.
func (s *Scanner) defineDanglingMain() {
	if p := &s.parser; p.depth == 0 && p.parens == 0 && p.function.id == mainID {
		s.defineFunction()
		p.statement = statement{}
	}
}
