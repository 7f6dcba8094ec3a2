// Package bzljson reads the tables that Starlark and Go share. Such a table is JSON inside a .bzl file's
// one json.decode call.
package bzljson

import (
	"encoding/json"
	"errors"
	"strings"
)

// Decode stores the table of the .bzl source in v. A field that v lacks is an error.
func Decode(source string, v any) error {
	_, rest, opened := strings.Cut(source, `json.decode("""`)
	text, _, closed := strings.Cut(rest, `""")`)
	if !opened || !closed {
		return errors.New(`found no json.decode("""...""") call`)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}
