package scan

// signature hashes a parameter list so that a declaration and its definition agree: without names, default
// values, or the qualifiers that are no part of the function's type.
type signature struct {
	hash ID
	parameter
}

type parameter struct {
	// pending is the latest identifier, which is the parameter's name unless more of the type follows.
	pending                    ID
	angles                     int
	typed, constant, defaulted bool
}

type parameterWord uint8

const (
	builtinType parameterWord = iota + 1
	noPartOfType
)

var (
	constID, voidID = Hash("const"), Hash("void")

	parameterWords = newVocabulary(map[parameterWord]string{
		builtinType:  "void bool char short int long float double signed unsigned auto size_t",
		noPartOfType: "restrict __restrict __restrict__ register struct class union enum typename __grid_constant__",
	})
)

func (s *signature) mix(id ID) { s.hash = s.hash*hashPrime ^ id }

func (s *signature) flush() {
	if s.pending != 0 {
		s.mix(s.pending)
		s.pending = 0
	}
}

func (s *signature) word(id ID) {
	switch kind := parameterWords.of(id); {
	case s.defaulted || kind == noPartOfType:
	case id == constID:
		s.constant = true
	case id == voidID:
		s.typed = true
	case kind == builtinType || !s.typed || s.angles > 0:
		s.flush()
		s.mix(id)
		s.typed = true
	default:
		s.flush()
		s.pending = id
	}
}

// punctuation takes any but brackets. nested tells that it is in some, besides those of the list.
func (s *signature) punctuation(c byte, nested bool) {
	switch {
	case c == ',' && !nested && s.angles == 0:
		s.parameter = parameter{}
		s.mix(ID(c))
	case s.defaulted:
	case c == '=' && !nested:
		s.defaulted = true
	default:
		if s.flush(); s.constant && (c == '*' || c == '&') {
			s.mix(constID)
			s.constant = false
		}
		s.mix(ID(c))
		s.typed = s.typed && c != ':'
		switch c {
		case '<':
			s.angles++
		case '>':
			s.angles = max(s.angles-1, 0)
		}
	}
}
