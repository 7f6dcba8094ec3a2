package scan

import (
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// The classes of byte that the main loop tells apart.
const (
	punctuation = iota
	blank
	newline
	slash
	quote
	hash
	structural // Punctuation that matters inside a body too.
	digit
	letter
)

var classes = func() (table [256]uint8) {
	table = [256]uint8{'\n': newline, '/': slash, '"': quote, '\'': quote, '#': hash, '{': structural, '}': structural, '<': structural}
	for i := range table {
		switch c := byte(i); {
		case clex.IsBlank(c):
			table[c] = blank
		case clex.IsDigit(c):
			table[c] = digit
		case clex.IsWordByte(c):
			table[c] = letter
		}
	}
	return table
}()

// word is an identifier in the source. The zero word is none.
type word struct {
	start, end int
	id         ID
}

func (w word) empty() bool { return w.end == 0 }

// readWord reads the identifier at pos, and hashes it in the same pass.
func readWord(src []byte, pos int) word {
	end, id := pos, hashSeed
	for ; end < len(src) && clex.IsWordByte(src[end]); end++ {
		id = (id ^ ID(src[end])) * hashPrime
	}
	return word{pos, end, id}
}

// vocabulary gives a meaning to a few identifiers. It is asked about many others, which it turns away faster than a map.
type vocabulary[T any] struct {
	meanings map[ID]T
	mayHave  [1 << 10]bool
}

// newVocabulary takes the words of each meaning, with blanks between them.
func newVocabulary[T comparable](words map[T]string) *vocabulary[T] {
	v := &vocabulary[T]{meanings: map[ID]T{}}
	for meaning, names := range words {
		for name := range strings.FieldsSeq(names) {
			id := Hash(name)
			v.meanings[id], v.mayHave[id%ID(len(v.mayHave))] = meaning, true
		}
	}
	return v
}

func (v *vocabulary[T]) of(id ID) (meaning T) {
	if v.mayHave[id%ID(len(v.mayHave))] {
		meaning = v.meanings[id]
	}
	return meaning
}
