package main

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// command is an entry of a JSON compilation database.
type command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
}

type action struct {
	Mnemonic   string   `json:"mnemonic"`
	Arguments  []string `json:"arguments"`
	ParamFiles []struct {
		ExecPath  string   `json:"execPath"`
		Arguments []string `json:"arguments"`
	} `json:"paramFiles"`
}

// execPath matches an argument that is, or ends in, a path that exists only in Bazel's execution root.
var execPath = regexp.MustCompile(`^(|-I|-iquote|-isystem|-stdlib\+\+-isystem|/I|/FI|/external:I|/clang:-iquote|(?:/clang:)?--?[a-z-]+=)(external|bazel-out)/`)

// gccOnly are flags of Bazel's gcc toolchain that clang-based tools report as errors.
var gccOnly = []string{"-fno-canonical-system-headers"}

// convert turns aquery's JSON into commands that run in the workspace, one for each file.
func convert(aquery []byte, workspace, execRoot string) ([]command, error) {
	var graph struct {
		Actions []action `json:"actions"`
	}
	if err := json.Unmarshal(aquery, &graph); err != nil {
		return nil, fmt.Errorf("reading Bazel's actions: %w", err)
	}
	// The execution root links only to the repositories that the last build used; the output base has them all.
	execRoot = filepath.ToSlash(execRoot)
	roots := map[string]string{"bazel-out": execRoot, "external": path.Dir(path.Dir(execRoot))}

	commands := []command{}
	seen := map[string]bool{}
	for _, action := range graph.Actions {
		arguments := slices.DeleteFunc(withoutDriver(action), func(flag string) bool { return slices.Contains(gccOnly, flag) })
		for i, argument := range arguments {
			if match := execPath.FindStringSubmatch(argument); match != nil {
				arguments[i] = match[1] + roots[match[2]] + "/" + argument[len(match[1]):]
			}
		}
		source := len(arguments) - 1
		if action.Mnemonic == "CppCompile" {
			source = slices.IndexFunc(arguments, func(flag string) bool { return flag == "-c" || flag == "/c" }) + 1
		}
		if file := arguments[source]; !seen[file] {
			seen[file] = true
			commands = append(commands, command{Directory: workspace, File: file, Arguments: arguments})
		}
	}
	return commands, nil
}

// withoutDriver returns the compiler's own command, which in a HIP pass follows the driver's flags.
func withoutDriver(a action) []string {
	arguments := a.expanded()
	if a.Mnemonic == "CppCompile" {
		return arguments
	}
	return arguments[slices.Index(arguments, "--")+1:]
}

// expanded returns the arguments with those of response files in place.
func (a action) expanded() []string {
	arguments := a.Arguments
	for _, file := range a.ParamFiles {
		if at := slices.Index(arguments, "@"+file.ExecPath); at >= 0 {
			arguments = slices.Replace(arguments, at, at+1, unquoted(file.Arguments)...)
		}
	}
	return arguments
}

func unquoted(lines []string) []string {
	for i, line := range lines {
		if text, err := strconv.Unquote(line); err == nil && strings.HasPrefix(line, `"`) {
			lines[i] = text
		}
	}
	return lines
}
