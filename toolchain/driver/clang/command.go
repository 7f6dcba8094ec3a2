package clang

import (
	"os"
	"slices"
	"strings"
)

// What a command says, for those who must know before clang has run and made a Job of it.

// words returns the command with its response files read, and without the prefix by which clang-cl passes flags on.
func (c Command) words() []string {
	var words []string
	for _, word := range c {
		path, isFile := strings.CutPrefix(word, "@")
		if !isFile {
			words = append(words, strings.TrimPrefix(word, "/clang:"))
			continue
		}
		// The rules write one argument to a line. If the file cannot be read, clang will say so.
		text, _ := os.ReadFile(path)
		for line := range strings.Lines(string(text)) {
			words = append(words, strings.TrimPrefix(unescape.Replace(strings.Trim(line, "\"\r\n")), "/clang:"))
		}
	}
	return words
}

// values returns what follows each use of the flags, in the same word or in the next.
func (c Command) values(flags ...string) []string {
	var values []string
	words := c.words()
	for i, word := range words {
		for _, flag := range flags {
			if value, ok := strings.CutPrefix(word, flag); ok && value != "" {
				values = append(values, value)
			} else if ok && i+1 < len(words) {
				values = append(values, words[i+1])
			}
		}
	}
	return values
}

// Has tells whether the command has a flag of clang's GNU-style driver.
func (c Command) Has(flag string) bool { return slices.Contains(c.words(), flag) }

// Source returns the file to compile, which the rules put after `-x hip`.
func (c Command) Source() string {
	for i := len(c) - 3; i >= 0; i-- {
		if c[i] == "-x" {
			return c[i+2]
		}
	}
	return ""
}

// SearchPath returns the include folders that the command names: for quotes only, plain ones and system ones.
func (c Command) SearchPath() (quoted, plain, system []string) {
	return c.values("-iquote"), c.values("-I", "/I"), c.values("-isystem", "/external:I", "-idirafter")
}

// IsToolchainFolder recognises the compat headers, ROCm's, and those of the C and C++ libraries.
func IsToolchainFolder(folder string) bool {
	return slices.ContainsFunc([]string{"rules_hip", "hip/hip_runtime.h", "stdio.h", "cstdio"}, func(name string) bool {
		_, err := os.Stat(folder + "/" + name)
		return err == nil
	})
}

// ForcedIncludes returns the headers that come before the source.
func (c Command) ForcedIncludes() []string {
	return slices.DeleteFunc(c.values("-include", "/FI"), func(value string) bool { return value == "-pch" })
}
