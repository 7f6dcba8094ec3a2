package distill

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

// line is a command of a trial, and the runs of programs that it led to.
type line struct {
	*journal.Recipe
	runs []*journal.Run
}

var (
	// idleLine matches a command that decides nothing.
	idleLine = regexp.MustCompile(`^\s*(:|true|echo|printf|mkdir|rm|cd|sleep|date|touch)\b[^|;&>]*$|^\s*(#.*)?$`)
	// plainText matches a quoted string in which no command runs.
	plainText = regexp.MustCompile("'[^']*'|\"(?:[^\"`$]|\\$[^(\"])*\"")
	// judgingLine matches one that has a verdict of its own, or may have.
	judgingLine = regexp.MustCompile(`\b(diff|cmp|e?grep|awk|python[\d.]*|perl|\w+sum|bash|sh)\b|\.(sh|py)\b`)
	fileName    = regexp.MustCompile(`^[\w./-]*[A-Za-z]\w*\.\w+$`)
)

// addTrial makes tests of a goal's commands, folder by folder. No shell is parsed. Commands that succeeded with programs
// that did nothing, and read none of their output, can only have checked exit statuses, so each run is a test. Any
// others stay one script.
func (m *model) addTrial(trial Trial) {
	byDir := m.linesOf(trial.Entries)
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		lines := byDir[dir]
		test := record.Test{Dir: dir, Name: trial.Name, WorkingDir: dir, Env: m.changedEnv(lines[0].Env)}
		var runs []*journal.Run
		for _, l := range lines {
			test.Script = append(test.Script, l.Command)
			runs = append(runs, slices.DeleteFunc(l.runs, func(run *journal.Run) bool { return m.byMarks[run.Link] == nil })...)
		}
		for _, run := range runs {
			test.Uses = append(test.Uses, m.byMarks[run.Link].ID())
		}
		switch i := slices.IndexFunc(lines, func(l line) bool { return !l.isIdle() }); {
		case i < 0:
		case len(runs) > 0 && !slices.ContainsFunc(lines, line.hasVerdict) && !passFiles(runs):
			m.addRuns(test, runs)
		case len(runs) > 0 || len(m.usedBy(m.textOf(test))) > 0:
			m.addTest(test)
		default:
			m.gap("`make %s` runs `%s`, which uses nothing that the build makes, so it is no test here", trial.Name, m.portable(lines[i].Command))
		}
	}
	if len(byDir) > 0 || trial.Name == "run" {
		return
	}
	// A goal that only builds its tests leaves it to the user to run them.
	for _, t := range m.targets {
		isMade := slices.ContainsFunc(trial.Entries, func(e journal.Entry) bool { return e.Link != nil && e.Link == t.link })
		isNeeded := slices.ContainsFunc(trial.Prerequisites, func(name string) bool { return m.targetAt(filepath.Join(m.build.Dir, name)) == t })
		if t.Kind == record.Program && (isMade || isNeeded) && !m.taken[t.ID()] {
			m.taken[t.ID()] = true
			m.addTest(record.Test{Dir: t.link.Dir, Name: t.Name, WorkingDir: t.link.Dir, Program: t.ID()})
		}
	}
}

// linesOf returns the commands that neither build something nor start another Make, by folder.
func (m *model) linesOf(entries []journal.Entry) map[string][]line {
	// A phony prerequisite repeats steps of the build. Only a trial's recipes have their variables noted.
	ofBuild := map[string]bool{}
	for _, e := range m.build.Entries {
		if r := e.Recipe; r != nil && r.Env == nil && !judgingLine.MatchString(r.Command) {
			ofBuild[r.ID] = true
		}
	}
	runs, builds, targets := map[string][]*journal.Run{}, map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		if e.Run != nil {
			runs[e.Line] = append(runs[e.Line], e.Run)
		} else {
			builds[e.Line] = true
		}
	}
	byDir := map[string][]line{}
	for _, e := range entries {
		if r := e.Recipe; r != nil && len(runs[r.ID]) > 0 {
			targets[r.Dir+"/"+r.Target] = true
		}
	}
	for _, e := range entries {
		r := e.Recipe
		if r == nil || builds[r.ID] && len(runs[r.ID]) == 0 || makeCall.MatchString(r.Command) {
			continue
		}
		made := filepath.Join(r.Dir, r.Target)
		if targets[r.Dir+"/"+r.Target] || !ofBuild[r.ID] && !scratch.Exists(made) && !scratch.Exists(r.Target) || isDir(made) {
			byDir[r.Dir] = append(byDir[r.Dir], line{r, runs[r.ID]})
		}
	}
	maps.DeleteFunc(byDir, func(_ string, lines []line) bool {
		return !slices.ContainsFunc(lines, func(l line) bool { return len(l.runs) > 0 || !l.isIdle() })
	})
	return byDir
}

var makeCall = regexp.MustCompile(`(^|[\s;&(/])(make|cmake --build)(\s|$)`)

func (l line) isIdle() bool { return idleLine.MatchString(plainText.ReplaceAllString(l.Command, "")) }

func (l line) hasVerdict() bool {
	if len(l.runs) == 0 {
		// A program may write in the folder that this makes.
		return !l.isIdle() || strings.Contains(l.Command, "mkdir")
	}
	return l.Failed || judgingLine.MatchString(l.Command) || slices.ContainsFunc(l.runs, func(run *journal.Run) bool { return run.Redirected })
}

// passFiles tells whether one run may write a file that another reads, or writes in a folder that a command made.
func passFiles(runs []*journal.Run) bool {
	named := map[string]*journal.Run{}
	for _, run := range runs {
		for _, arg := range run.Args {
			name := filepath.Join(run.Dir, arg)
			if fileName.MatchString(arg) && !scratch.Exists(name) {
				if other := named[name]; other != nil && other != run || strings.Contains(filepath.Clean(arg), "/") && isDir(filepath.Dir(name)) {
					return true
				}
				named[name] = run
			}
		}
	}
	return false
}

// addRuns makes a test of each run. One goal may repeat another's.
func (m *model) addRuns(goal record.Test, runs []*journal.Run) {
	several := slices.ContainsFunc(runs, func(run *journal.Run) bool { return run.Link != runs[0].Link })
	for _, run := range runs {
		program := m.byMarks[run.Link]
		test := record.Test{Dir: goal.Dir, Name: goal.Name, WorkingDir: run.Dir, Program: program.ID(), Args: run.Args, Env: m.changedEnv(run.Env)}
		if several {
			test.Name = program.Name
		}
		if key := journal.ID([]any{test.Program, test.WorkingDir, test.Args, test.Env}); !m.taken[key] {
			m.taken[key] = true
			m.addTest(test)
		}
	}
}

var bookkeeping = regexp.MustCompile(`^(MAKE\w*|MFLAGS|GNUMAKEFLAGS|RULES_HIP_IMPORT_\w+|PWD|OLDPWD|SHLVL|SHELL|_)$`)

// changedEnv returns the variables that the build set.
func (m *model) changedEnv(env []string) map[string]string {
	changed := map[string]string{}
	for _, variable := range env {
		if name, value, _ := strings.Cut(variable, "="); !slices.Contains(m.Env, variable) && !bookkeeping.MatchString(name) && !filepath.IsAbs(m.portable(value)) {
			changed[name] = value
		}
	}
	return changed
}
