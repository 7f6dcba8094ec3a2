// Package rtc turns a call of nvrtcCompileProgram into files and flags for the driver's passes.
//
// The request and the answer are lists of fields, each ended by a NUL. toolchain/nvrtc/nvrtc.cc is the other side.
package rtc

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A File is a program's source, or one of its headers.
type File struct{ Name, Text string }

// A Request has the arguments of nvrtcCreateProgram, nvrtcAddNameExpression and nvrtcCompileProgram.
type Request struct {
	// Files has the source first.
	Files                []File
	Options, Expressions []string
}

// ReadRequest reads records of three fields: "file", a name and a text; or "option" or "expression", one and nothing.
func ReadRequest(input io.Reader) (Request, error) {
	var r Request
	text, err := io.ReadAll(input)
	if err != nil {
		return r, err
	}
	fields := strings.Split(string(text), "\x00")
	for ; len(fields) > 3; fields = fields[3:] {
		switch fields[0] {
		case "file":
			r.Files = append(r.Files, File{fields[1], fields[2]})
		case "option":
			r.Options = append(r.Options, fields[1])
		case "expression":
			r.Expressions = append(r.Expressions, fields[1])
		default:
			return r, fmt.Errorf("the request has a record of the unknown kind %q", fields[0])
		}
	}
	if len(r.Files) == 0 || len(fields) != 1 || fields[0] != "" {
		return r, errors.New("the request is cut short")
	}
	return r, nil
}

// The values of nvrtcResult.
const (
	success          = 0
	invalidOption    = 5
	compilationError = 6
)

// StatusOf returns the nvrtcResult for a compilation's outcome.
func StatusOf(err error) int {
	switch {
	case err == nil:
		return success
	case errors.Is(err, errOption):
		return invalidOption
	}
	return compilationError
}

// An Answer is what a program knows after nvrtcCompileProgram.
type Answer struct {
	Status int
	Log    string
	// LoweredNames has one for each expression, on success.
	LoweredNames []string
	Code         []byte
}

// Write puts the code last, where it needs no end.
func (a Answer) Write(output io.Writer) error {
	fields := append([]string{strconv.Itoa(a.Status), strings.ReplaceAll(a.Log, "\x00", " ")}, a.LoweredNames...)
	_, err := io.WriteString(output, strings.Join(append(fields, string(a.Code)), "\x00"))
	return err
}
