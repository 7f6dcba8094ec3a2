// Package opening finds the headers with which several sources open, so that those can be precompiled once.
//
// A source's opening is the toolchain's headers that it includes, itself or through headers of the project, before
// it declares or defines anything. Up to there it means what any other with the same opening does.
package opening

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// An Opening has the names of headers, in order.
type Opening []string

// A Folder is one of those that an #include searches.
type Folder struct {
	Path string
	// OnlyQuoted is set for a folder of -iquote, and OfToolchain for one whose headers are not the project's.
	OnlyQuoted, OfToolchain bool
}

// Read returns the opening of a source. It ends early wherever there is a doubt.
func Read(files fs.ReadFileFS, folders []Folder, source string) Opening {
	r := reader{files: files, folders: folders, isSpent: map[string]bool{}}
	if text, err := files.ReadFile(source); err == nil {
		r.file(source, text)
	}
	return r.opening
}

type reader struct {
	files   fs.ReadFileFS
	folders []Folder
	opening Opening
	// isSpent has each file that was begun, and tells whether including it again does nothing.
	isSpent map[string]bool
}

var (
	include = regexp.MustCompile(`^# ?include ?(?:<([^<>" ]+)>|"([^<>" ]+)")$`)
	once    = regexp.MustCompile(`^# ?pragma once$`)
	// Any other macro might be one that a library reads.
	guardTest       = regexp.MustCompile(`^# ?ifndef (\w+_(?:H|HH|HPP|CUH|CU)(?:_INCLUDED)?_*)$`)
	guardDefinition = regexp.MustCompile(`^# ?define (\w+)(?: 1)?$`)
	guardEnd        = regexp.MustCompile(`^# ?endif$`)
)

// file reports whether the opening goes on after a file.
func (r *reader) file(name string, text []byte) bool {
	if spent, begun := r.isSpent[name]; begun {
		return spent
	}
	r.isSpent[name] = false
	lines, isGuarded := directives(text), false
	if len(lines) > 1 {
		test, definition := guardTest.FindStringSubmatch(lines[0]), guardDefinition.FindStringSubmatch(lines[1])
		if test != nil && definition != nil && test[1] == definition[1] {
			lines, isGuarded = lines[2:], true
		}
	}
	for i, line := range lines {
		if match := include.FindStringSubmatch(line); match != nil {
			if !r.include(name, match[1]+match[2], match[2] != "") {
				return false
			}
		} else if endsGuard := isGuarded && i == len(lines)-1 && guardEnd.MatchString(line); !endsGuard && !once.MatchString(line) {
			return false
		}
	}
	r.isSpent[name] = isGuarded || slices.ContainsFunc(lines, once.MatchString)
	return true
}

func (r *reader) include(includer, header string, isQuoted bool) bool {
	for _, folder := range append([]Folder{{Path: path.Dir(includer), OnlyQuoted: true}}, r.folders...) {
		if folder.OnlyQuoted && !isQuoted {
			continue
		}
		name := path.Join(folder.Path, header)
		if text, err := r.files.ReadFile(name); err == nil && !folder.OfToolchain {
			return r.file(name, text)
		} else if err == nil {
			break
		}
	}
	// The source will include the header again, and some of our inner ones have no guard. What mma.h declares
	// depends on the rest of the source.
	if strings.HasPrefix(header, "rules_hip/") || path.Base(header) == "mma.h" {
		return false
	}
	r.opening = append(r.opening, header)
	return true
}

// directives returns the lines that are not blank, up to and with the first that is no directive.
func directives(text []byte) (lines []string) {
	for line := range strings.Lines(string(clex.New(text).WithoutComments())) {
		if line = strings.Join(strings.Fields(strings.TrimPrefix(line, "\ufeff")), " "); line == "" {
			continue
		}
		if lines = append(lines, line); line[0] != '#' {
			break
		}
	}
	return lines
}
