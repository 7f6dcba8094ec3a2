package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
)

// Again is the command that writes a record anew.
const Again = "bazel run @rules_hip//tools/import"

// Parse reads a record, and checks that what it refers to is in it. Its errors say what to do.
func Parse(text []byte) (*Record, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var r Record
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&r)
	if r.Format > Format {
		return nil, fmt.Errorf("it has format %d, and this release of rules_hip reads up to %d. Upgrade rules_hip, or write it again with `%s`", r.Format, Format, Again)
	}
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	} else if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		err = errors.New("text follows its end")
	} else if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is broken (%w). Write it again with `%s`, or delete it", err, Again)
	}
	return &r, nil
}

func (r *Record) check() error {
	if r.Format < 1 || len(r.Builds) == 0 {
		return errors.New("it lacks a format or a build")
	}
	paths := slices.Concat(r.BuildFiles, r.Unasked, r.Unbuilt)
	for _, b := range r.Builds {
		paths = append(paths, b.Dir)
	}
	targets := map[string]*Target{}
	for i := range r.Targets {
		t := &r.Targets[i]
		if t.Name == "" || targets[t.ID()] != nil || !slices.Contains([]string{Program, Static, Shared, Module, DeviceCode, Objects}, t.Kind) {
			return fmt.Errorf("the target %q has no name, the name of another, or the unknown kind %q", t.ID(), t.Kind)
		}
		targets[t.ID()] = t
		paths = append(append(paths, t.Dir, path.Clean(t.File)), t.Prebuilt...)
		for _, c := range t.Compiles {
			if !slices.Contains([]string{CUDA, CXX, C, Assembly}, c.Language) {
				return fmt.Errorf("the target %q has the unknown language %q", t.ID(), c.Language)
			}
			paths = append(paths, slices.Concat(c.Sources, c.QuoteIncludes, c.Includes, c.SystemIncludes, c.ForcedIncludes)...)
		}
	}
	var used []string
	for _, t := range r.Tests {
		if t.Name == "" || (t.Program == "") == (len(t.Script) == 0) {
			return fmt.Errorf("the test %q needs a name, and either a program or a script", t.Name)
		}
		if paths, used = append(paths, t.Dir, t.WorkingDir), append(used, t.Uses...); t.Program != "" {
			used = append(used, t.Program)
		}
	}
	if i := slices.IndexFunc(used, func(id string) bool { return targets[id] == nil }); i >= 0 {
		return fmt.Errorf("a test uses %q, which is no target", used[i])
	}
	for _, f := range r.Files {
		paths = append(paths, f.Path, path.Clean(f.CopyOf))
	}
	for _, name := range paths {
		if path.IsAbs(name) || name != path.Clean(name) || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("%q is not a plain relative path", name)
		}
	}
	return r.checkLinks(targets)
}

func (r *Record) checkLinks(targets map[string]*Target) error {
	done := map[string]bool{}
	var visit func(id string) error
	visit = func(id string) error {
		if finished, seen := done[id]; finished {
			return nil
		} else if seen || targets[id] == nil {
			return fmt.Errorf("%q is linked, but is no target or links itself", id)
		}
		done[id] = false
		for _, next := range targets[id].Links {
			if err := visit(next); err != nil {
				return err
			}
		}
		done[id] = true
		return nil
	}
	for i := range r.Targets {
		if err := visit(r.Targets[i].ID()); err != nil {
			return err
		}
	}
	return nil
}

// Marshal returns the file's content.
func (r *Record) Marshal() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return text.Bytes(), err
}
