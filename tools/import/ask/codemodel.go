package ask

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// reply is a file of CMake's File API: that of a target, or the list of the build's files.
type reply struct {
	Name, Type, ID    string
	Imported          bool
	Paths             struct{ Source, Build string }
	Artifacts, Inputs []struct{ Path string }
	Dependencies      []struct{ ID string }
}

// folder returns where the generated Makefiles keep a target's rules.
func (r reply) folder() string { return filepath.Join(r.Paths.Build, "CMakeFiles", r.Name+".dir") }

// programs has the goal of each program, by the path of its file.
type programs map[string]string

func (p programs) unbuilt() (goals []string) {
	for _, file := range slices.Sorted(maps.Keys(p)) {
		if !scratch.Exists(file) {
			goals = append(goals, p[file])
		}
	}
	return goals
}

// readCodeModel fills in the build's names and files, and empties the rules of its chores.
func readCodeModel(b *distill.Build, source, out string) (programs, error) {
	// The patterns are well formed.
	targets, _ := filepath.Glob(filepath.Join(out, fileAPI, "reply", "target-*.json"))
	lists, _ := filepath.Glob(filepath.Join(out, fileAPI, "reply", "cmakeFiles-*.json"))
	found := programs{}
	if len(lists) == 0 {
		return nil, errors.New("this CMake has no File API. Install 3.14 or later")
	}
	b.Names, b.Needs, b.Origins = map[string]distill.Name{}, map[string][]string{}, map[string]string{}
	var utilities []reply
	needed := map[string]bool{}
	for _, name := range slices.Concat(targets, lists) {
		var r reply
		if err := json.Unmarshal([]byte(scratch.Read(name)), &r); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, input := range r.Inputs {
			b.BuildFiles = append(b.BuildFiles, scratch.Resolve(source, input.Path))
		}
		home := scratch.Resolve(source, r.Paths.Source)
		if home == source {
			home = b.Dir
		}
		if r.Type != "" && !r.Imported {
			b.Origins[scratch.Resolve(out, r.Paths.Build)] = home
		}
		if r.Type == "UTILITY" {
			utilities = append(utilities, r)
		}
		if r.Imported || r.Type == "UTILITY" {
			continue
		}
		for _, dependency := range r.Dependencies {
			name, _, _ := strings.Cut(dependency.ID, "::@")
			needed[dependency.ID], b.Needs[r.Name] = true, append(b.Needs[r.Name], name)
		}
		kind := map[string]string{"MODULE_LIBRARY": record.Module, "OBJECT_LIBRARY": record.Objects}[r.Type]
		for _, artifact := range r.Artifacts {
			file := scratch.Resolve(out, artifact.Path)
			b.Names[file] = distill.Name{Dir: home, Name: r.Name, Kind: kind}
			if r.Type == "EXECUTABLE" {
				found[file] = r.folder() + "/all"
			}
		}
	}
	for _, r := range utilities {
		if rules := filepath.Join(out, r.folder(), "build.make"); !needed[r.ID] && isChore(scratch.Read(rules)) {
			if err := os.WriteFile(rules, []byte("%:;\n"), 0o644); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

var plainRecipe = regexp.MustCompile(`^\t@?(cd \S+ && )?((\$\(CMAKE_COMMAND\)|\S*cmake) (-E (cmake_|copy|create_|echo|make_dir|remove|rm|touch)|` +
	`-P \S*cmake_clean)|\S*/nvcc |cp |ln |mkdir )`)

// isChore tells whether the rules of a custom target do more than copy files and run nvcc. Such targets make
// packages and manuals, often with downloads, and nothing that is compiled needs them.
func isChore(rules string) bool {
	for line := range strings.Lines(rules) {
		if line[0] == '\t' && !plainRecipe.MatchString(line) {
			return true
		}
	}
	return false
}
