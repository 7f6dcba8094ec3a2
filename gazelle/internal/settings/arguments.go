package settings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// fields splits at the blanks outside double quotes. The quotes stay, since they are part of a macro's value.
func fields(value string) ([]string, error) {
	quoted, escaped := false, false
	args := strings.FieldsFunc(value, func(r rune) bool {
		quoted = quoted != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
		return !quoted && (r == ' ' || r == '\t')
	})
	if quoted {
		return nil, errors.New("a double quote is never closed")
	}
	return args, nil
}

func unquote(arg string) string { return strings.Trim(arg, `"`) }

// extend adds to an inherited list, which a directive with no arguments empties.
func extend(list, args []string) []string {
	if len(args) == 0 {
		return nil
	}
	return slices.Concat(list, args)
}

func oneOf(args []string, values ...string) (string, error) {
	if len(args) != 1 || !slices.Contains(values, args[0]) {
		return "", fmt.Errorf("want one of %s", strings.Join(values, ", "))
	}
	return args[0], nil
}

func number(args []string, smallest uint64, example int) (string, error) {
	n, err := strconv.ParseUint(strings.Join(args, " "), 10, 31)
	if err != nil || (n != 0 && n < smallest) {
		return "", fmt.Errorf("want a number such as %d, or 0 to leave the macro undefined", example)
	}
	return strconv.FormatUint(n, 10), nil
}
