package flags

import (
	"slices"
	"strings"
)

// Flag is one item of a command line. A flag that lists several values is one Flag for each.
type Flag struct {
	// Name is the flag's short spelling, such as "-I". It is empty for an input file, which is then in Value.
	Name, Value string
	// Word is the flag with its value, as one word in the spelling that the command used.
	Word string
}

// SplitNVCC reads the arguments of nvcc. A flag that nvcc lacks is the host compiler's, to which it forwards them.
func SplitNVCC(args []string) (found []Flag) {
	for len(args) > 0 {
		name, value, attached := strings.Cut(args[0], "=")
		e, known := nvccFlags()[name]
		separator := "="
		if !known && len(args[0]) > 2 && strings.Contains("-D -U -I -L -l -O -t", args[0][:2]) {
			name, value, attached, separator = args[0][:2], args[0][2:], true, ""
			e, known = nvccFlags()[name]
		}
		if !known {
			var flags []Flag
			flags, args = nextHost(args)
			found = append(found, flags...)
			continue
		}
		if args = args[1:]; e.arity == bare {
			found = append(found, Flag{Name: e.short, Word: name})
			continue
		}
		if !attached && len(args) > 0 {
			value, args = args[0], args[1:]
		}
		values := []string{value}
		if e.arity == listed {
			values = splitList(value, e.short == "-Xcompiler" || e.short == "-Xlinker")
		}
		for _, value := range values {
			found = append(found, Flag{Name: e.short, Value: value, Word: name + separator + value})
		}
	}
	return found
}

// splitList splits at the commas that are neither escaped nor quoted. What nvcc hands to another tool goes through a
// shell, so there blanks split too, and quotes go.
func splitList(list string, throughShell bool) (values []string) {
	var value strings.Builder
	quoted := false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case strings.HasPrefix(list[i:], `\,`):
			value.WriteByte(',')
			i++
		case c == '"':
			if quoted = !quoted; !throughShell {
				value.WriteByte(c)
			}
		case !quoted && c == ',' || throughShell && c == ' ':
			values = append(values, value.String())
			value.Reset()
		default:
			value.WriteByte(c)
		}
	}
	return slices.DeleteFunc(append(values, value.String()), func(value string) bool { return value == "" })
}

// hostValued are the flags of GCC and Clang whose value is attached or is the next word, longer names first.
var hostValued = strings.Fields(`-idirafter -include -imacros -iquote -isystem -isysroot -Xpreprocessor -Xassembler -Xlinker -Xclang
	-mllvm --param -target -MF -MT -MQ -D -U -I -L -l -o -x -z`)

// SplitHost reads the arguments of GCC or Clang. Each value of -Wl is a -Xlinker.
func SplitHost(args []string) (found []Flag) {
	for len(args) > 0 {
		var flags []Flag
		flags, args = nextHost(args)
		found = append(found, flags...)
	}
	return found
}

func nextHost(args []string) (flags []Flag, rest []string) {
	word, rest := args[0], args[1:]
	if len(word) < 2 || word[0] != '-' {
		return []Flag{{Value: word, Word: word}}, rest
	}
	i := slices.IndexFunc(hostValued, func(name string) bool { return strings.HasPrefix(word, name) })
	if list, ok := strings.CutPrefix(word, "-Wl,"); ok {
		for value := range strings.SplitSeq(list, ",") {
			flags = append(flags, Flag{Name: "-Xlinker", Value: value, Word: "-Wl," + value})
		}
		return flags, rest
	} else if i < 0 {
		return []Flag{{Name: word, Word: word}}, rest
	}
	f := Flag{Name: hostValued[i], Value: strings.TrimPrefix(word[len(hostValued[i]):], "="), Word: word}
	if word == f.Name && len(rest) > 0 {
		f.Value, rest = rest[0], rest[1:]
		if f.Word = f.Name + "=" + f.Value; len(f.Name) == 2 {
			f.Word = f.Name + f.Value
		}
	}
	return []Flag{f}, rest
}
