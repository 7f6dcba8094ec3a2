// Package bzljson reads the tables that Starlark and Go share. Such a table is JSON inside a .bzl file's
// one json.decode call.
package bzljson

import (
	"encoding/json"
	"strings"
)

// Table returns the table in the embedded source of a .bzl file. It panics if there is none, or if that has a field
// which T lacks.
func Table[T any](file, source string) (table T) {
	_, rest, _ := strings.Cut(source, `json.decode("""`)
	text, _, closed := strings.Cut(rest, `""")`)
	if !closed {
		panic(file + ` has no json.decode("""...""") call`)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&table); err != nil {
		panic(file + ": " + err.Error())
	}
	return table
}
