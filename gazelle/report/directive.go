package report

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Directive returns a line for the user to paste into a BUILD file.
func Directive(key string, args ...string) string {
	line := "# gazelle:" + key
	for _, arg := range args {
		if strings.Contains(arg, " ") {
			arg = `"` + arg + `"`
		}
		line += " " + arg
	}
	return line
}

// Glob returns the pattern that matches just the given paths. It has no blanks, so it is one word in any directive.
func Glob(paths ...string) string {
	var globs []string
	for _, name := range paths {
		var glob strings.Builder
		for _, r := range name {
			switch {
			case r == '"' || r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r):
				r = '?'
			case strings.ContainsRune(`*?[]{},\`, r):
				glob.WriteByte('\\')
			}
			glob.WriteRune(r)
		}
		globs = append(globs, glob.String())
	}
	if len(globs) == 1 {
		return globs[0]
	}
	return "{" + strings.Join(globs, ",") + "}"
}

// Printable returns a path as it is, or in quotes if it would not read as one on a terminal.
func Printable(path string) string {
	if quoted := strconv.Quote(path); quoted[1:len(quoted)-1] != path {
		return quoted
	}
	return path
}
