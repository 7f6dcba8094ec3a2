package command

import (
	"regexp"
	"strings"
)

// Words splits text as a shell would, but expands nothing.
func Words(text string) (words []string) {
	var word []byte
	var quote byte
	started := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", text[i+1]) >= 0):
			if i++; text[i] != '\n' {
				word, started = append(word, text[i]), true
			}
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, started = c, true
		case quote != 0 || strings.IndexByte(" \t\r\n", c) < 0:
			word, started = append(word, c), true
		case started:
			words, word, started = append(words, string(word)), nil, false
		}
	}
	if started {
		words = append(words, string(word))
	}
	return words
}

var plainWord = regexp.MustCompile(`^[\w./:,+@%-][\w./:,+@%=-]*$`)

// Quote returns a word as a shell reads it back.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
