package ask

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
)

var (
	makefiles = []string{"GNUmakefile", "makefile", "Makefile"}
	testGoals = []string{"test", "tests", "check", "run"}
	runsCMake = regexp.MustCompile(`(?m)^\t.*\bcmake `)
)

// testLimit ends a test that waits for something. The programs themselves take no time.
const testLimit = "120s"

// make returns a command that goes on after an error. Make expands SHELL for each recipe, so $@ is that one's target.
func (s *session) make(more ...string) []string {
	return append([]string{"make", "--keep-going", "SHELL=" + s.Toolkit.Shell() + " target=$@"}, more...)
}

func (s *session) hasMakefile(dir string) bool {
	return slices.ContainsFunc(makefiles, func(name string) bool {
		name = filepath.Join(dir, name)
		return s.Copy.IsOwn(name) && !strings.HasPrefix(scratch.Read(name), "# CMAKE generated")
	})
}

func (s *session) askMake(b *distill.Build) error {
	if !s.hasMakefile(b.Dir) {
		return nil
	}
	s.begin(b, record.Make)
	if err := s.provide("make"); err != nil {
		return err
	}
	if slices.ContainsFunc(makefiles, func(name string) bool { return runsCMake.MatchString(scratch.Read(filepath.Join(b.Dir, name))) }) {
		if err := s.provide("cmake"); err != nil {
			return err
		}
	}
	var variables, goals []string
	for _, arg := range s.args {
		if !strings.HasPrefix(arg, "-") && strings.Contains(arg, "=") {
			variables = append(variables, s.Toolkit.Redirect(arg))
		} else if !strings.HasPrefix(arg, "-") {
			goals = append(goals, arg)
		}
	}
	err := s.runMake(b, variables, goals)
	on := cudaSwitches(b.Dir, variables)
	if len(on) == 0 || slices.ContainsFunc(b.Entries, s.isWanted(b.Dir)) {
		return err
	}
	// What the first build left would pass for up to date.
	for _, e := range b.Entries {
		if e.Object != nil {
			_ = os.Remove(e.Object.Output)
		} else if e.Link != nil {
			_ = os.Remove(e.Link.Output)
		}
	}
	*b = distill.Build{Build: record.Build{Dir: b.Dir, System: b.System, SwitchedOn: on}}
	return s.runMake(b, append(variables, on...), goals)
}

// cudaSwitch matches a condition that chooses CUDA code: by a variable's name, or by its value.
var cudaSwitch = regexp.MustCompile(`(?im)^\s*(?:else\s+)?(?:ifdef\s+(` + cudaOptionName + `)\s*$|` +
	`ifeq\s*\(\s*\$[({](` + cudaOptionName + `)[)}]\s*,\s*(1|on|y|yes|true)\s*\)|ifeq\s*\(\s*\$[({](\w+)[)}]\s*,\s*(cuda|nvcc)\s*\))`)

// toolkitSwitch matches a condition that the toolkit's folder has been given.
var toolkitSwitch = regexp.MustCompile(`(?m)^\s*(?:else\s+)?(?:ifdef\s+|ifneq\s*\(\s*,?\s*\$[({])(CUDA_?(?:DIR|HOME|PATH|ROOT|PREFIX))\b`)

// cudaSwitches returns the assignments for which a folder's Makefile builds CUDA code, but for variables that are given.
func cudaSwitches(dir string, given []string) (on []string) {
	assign := func(name, value string) {
		if !slices.ContainsFunc(slices.Concat(given, on), func(other string) bool { return strings.HasPrefix(other, name+"=") }) {
			on = append(on, name+"="+value)
		}
	}
	for _, makefile := range makefiles {
		text := scratch.Read(filepath.Join(dir, makefile))
		for _, match := range cudaSwitch.FindAllStringSubmatch(text, -1) {
			assign(match[1]+match[2]+match[4], cmp.Or(match[3]+match[5], "1"))
		}
		for _, match := range toolkitSwitch.FindAllStringSubmatch(text, -1) {
			// The environment has it. The record keeps this text, and must hold no path of the machine.
			assign(match[1], "$(CUDA_TOOLKIT_ROOT_DIR)")
		}
	}
	return on
}

// runMake builds the goals, or else all that looks worth it, and tries the tests.
func (s *session) runMake(b *distill.Build, variables, goals []string) error {
	const nothing = ".rules_hip_nothing"
	if _, err := s.run(b.Dir, nil, s.make(append(variables, "--print-data-base", "--dry-run", "--eval="+nothing+":;", nothing)...)...); err != nil {
		// The database would bury the cause.
		_, err = s.run(b.Dir, nil, s.make(append(variables, "--dry-run", "--eval="+nothing+":;", nothing)...)...)
		return err
	}
	rules, included := parseDatabase(scratch.Read(s.output))

	// One job at a time, since many Makefiles lack the prerequisites for more.
	build := func(goals ...string) error {
		entries, err := s.run(b.Dir, nil, s.make(slices.Concat(variables, goals)...)...)
		b.Entries = append(b.Entries, entries...)
		if err != nil && len(entries) > 0 && onlyTestsFailed(entries) {
			return nil
		}
		return err
	}
	err := build(goals...)
	if len(goals) == 0 {
		for _, r := range rules {
			if r.target == "all" && !slices.ContainsFunc(b.Entries, s.isWanted(b.Dir)) || r.buildsSomethingNew(b) {
				// What the project does not build by default may well not work.
				_ = build(r.target)
			}
		}
	}
	for _, goal := range testGoals {
		if i := slices.IndexFunc(rules, func(r rule) bool { return r.target == goal }); i >= 0 {
			s.try(b, distill.Trial{Name: goal, Prerequisites: rules[i].prerequisites}, b.Dir, s.make(append(variables, "--ignore-errors", "--jobs=1", goal)...)...)
		}
	}
	for _, name := range included {
		b.BuildFiles = append(b.BuildFiles, filepath.Join(b.Dir, name))
	}
	s.addSubMakefiles(b)
	return s.judge(b, err)
}

// judge returns a build's error if little came of it. Otherwise the record is of use, and says what it lacks.
func (s *session) judge(b *distill.Build, err error) error {
	if err == nil || !slices.ContainsFunc(b.Entries, func(e journal.Entry) bool { return e.Link != nil }) || !slices.ContainsFunc(b.Entries, s.isWanted(b.Dir)) {
		return err
	}
	place := "one of its steps"
	if match := makeError.FindStringSubmatch(err.Error()); match != nil {
		place = filepath.Base(match[1] + match[2])
	}
	s.addGap(b, "the build fails at "+place+", so what needs that has no target", err)
	return nil
}

var makeError = regexp.MustCompile(`\*\*\* (?:\[(?:.*: )?(.*)\]|No rule to make target '(.*?)')`)

// onlyTestsFailed tells whether every recipe that failed had run a GPU program, which did nothing.
func onlyTestsFailed(entries []journal.Entry) bool {
	ran, failed := map[string]bool{}, 0
	for _, e := range entries {
		if e.Run != nil {
			ran[e.Line] = true
		} else if r := e.Recipe; r != nil && r.Failed {
			if !ran[r.ID] {
				return false
			}
			ran[e.Line] = true
			failed++
		}
	}
	return failed > 0
}

// try runs a command that may be a test. Its failure means nothing, since the programs do nothing.
func (s *session) try(b *distill.Build, trial distill.Trial, dir string, args ...string) bool {
	if b.Tried.IsZero() {
		b.Tried = time.Now()
		// The clock of files lags by up to one tick of the kernel's.
		time.Sleep(20 * time.Millisecond)
	}
	trial.Entries, _ = s.run(dir, []string{standin.Testing + "=1"}, append([]string{"timeout", testLimit}, args...)...)
	if trial.Guessed && !slices.ContainsFunc(trial.Entries, func(e journal.Entry) bool { return e.Run != nil }) {
		return false
	}
	b.Trials, b.Entries = append(b.Trials, trial), append(b.Entries, trial.Entries...)
	return true
}

// addSubMakefiles adds the build files of each folder in which a recipe ran.
func (s *session) addSubMakefiles(b *distill.Build) {
	dirs := map[string]bool{}
	for _, e := range b.Entries {
		if e.Recipe != nil {
			dirs[e.Recipe.Dir] = true
		} else if e.Object != nil {
			dirs[filepath.Dir(e.Object.Source)] = true
		}
	}
	for _, name := range s.Copy.Files {
		if dirs[filepath.Dir(name)] && scratch.IsBuildFile(name) {
			b.BuildFiles = append(b.BuildFiles, name)
		}
	}
}

// rule is one of a Makefile's, with its recipe unexpanded.
type rule struct {
	target, recipe string
	prerequisites  []string
}

var ruleLine = regexp.MustCompile(`^([^#\s:%=][^\s:%=]*)::?( [^=]*)?$`)

// parseDatabase reads what --print-data-base prints: the explicit rules, by target, and the Makefiles that were read.
func parseDatabase(text string) (rules []rule, included []string) {
	variables, files, _ := strings.Cut(text, "\n# Files\n")
	if _, list, found := strings.Cut(variables, "\nMAKEFILE_LIST := "); found {
		list, _, _ = strings.Cut(list, "\n")
		included = strings.Fields(list)
	}
	for block := range strings.SplitSeq(files, "\n\n") {
		if strings.Contains(block, "# Not a target:") {
			continue
		}
		var r rule
		for line := range strings.SplitSeq(block, "\n") {
			if match := ruleLine.FindStringSubmatch(line); match != nil && r.target == "" {
				r.target, r.prerequisites = match[1], strings.Fields(match[2])
			} else if strings.HasPrefix(line, "\t") {
				r.recipe += line + "\n"
			}
		}
		if r.target != "" && r.target[0] != '.' {
			rules = append(rules, r)
		}
	}
	slices.SortFunc(rules, func(a, b rule) int { return strings.Compare(a.target, b.target) })
	return rules, included
}

var (
	compiles = regexp.MustCompile(`NVCC|nvcc|\bCC\b|CXX|\bgcc|\bg\+\+|LINK|\bLD\b`)
	chores   = regexp.MustCompile(`install|clean|dist|\.(o|d|s|ptx|cubin)$`)
)

// buildsSomethingNew tells whether the rule compiles a source that the build has not yet.
func (r rule) buildsSomethingNew(b *distill.Build) bool {
	if r.recipe != "" && !compiles.MatchString(r.recipe) || chores.MatchString(r.target) || slices.Contains(testGoals, r.target) {
		return false
	}
	// A rule need not list its sources.
	named := slices.DeleteFunc(strings.Fields(r.recipe), func(word string) bool { return !filetype.Of(word).IsSource() })
	return slices.ContainsFunc(append(named, r.prerequisites...), func(name string) bool {
		name = filepath.Join(b.Dir, name)
		sources := []string{name}
		if !filetype.Of(name).IsSource() {
			stem := strings.TrimSuffix(name, ".o")
			sources = []string{stem + ".cu", stem + ".cpp", stem + ".cc", stem + ".c"}
		}
		return slices.ContainsFunc(sources, scratch.Exists) &&
			!slices.ContainsFunc(b.Entries, func(e journal.Entry) bool { return e.Object != nil && slices.Contains(sources, e.Object.Source) })
	})
}
