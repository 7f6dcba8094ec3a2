package follow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/internal/plan"
	"github.com/rules-hip/rules_hip/gazelle/internal/preprocess"
	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/gazelle/internal/search"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/gazelle/report"
	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// test is one of the record's, or a program that is a test by its looks.
type test struct {
	record.Test
	rule *part
	// uses are the targets that it runs or loads, the program first.
	uses   []*target
	inputs inputs
	// isStaged tells that it needs its files laid out as the build leaves them, and so runs as a script.
	isStaged bool
}

func hasMain(f *tree.File) bool {
	return slices.ContainsFunc(f.Outline.Items, func(it scan.Item) bool { return it.Kind == scan.Definition && it.Name == "main" })
}

func (p *project) readTests() {
	runs := map[*target]int{}
	for _, recorded := range p.Tests {
		t := &test{Test: recorded}
		ids := slices.DeleteFunc(append([]string{t.Program}, t.Uses...), func(id string) bool { return id == "" })
		for _, id := range ids {
			t.uses = append(t.uses, p.byID[id])
		}
		if !p.isWanted(t.Dir) || slices.Contains(t.uses, nil) {
			continue
		}
		for _, used := range t.uses {
			used.isTested = true
			runs[used]++
		}
		p.findInputs(t)
		p.tests = append(p.tests, t)
	}
	for _, t := range p.tests {
		// A program that exists for the one test of its name is that test.
		if !t.isStaged && runs[t.uses[0]] == 1 && t.Name == t.uses[0].Name && !t.Disabled {
			t.uses[0].test, t.rule = t, t.uses[0].rule()
		}
	}
}

func (p *project) nameTests() {
	for _, t := range p.targets {
		if t.rule().Kind == tree.Test && t.test == nil && len(t.sources()) > 0 {
			t.test = &test{rule: t.rule(), uses: []*target{t}}
			t.test.Program, t.test.WorkingDir = t.ID(), tree.Relative(p.Dir.Path, t.rule().Dir.Path)
			p.findInputs(t.test)
			t.test.isStaged, p.tests = false, append(p.tests, t.test)
		}
	}
	for _, t := range p.tests {
		if t.rule != nil {
			continue
		}
		t.rule = &part{Target: &plan.Target{Dir: p.home(t.Dir), Kind: tree.Test, Purpose: p.purpose("test", t.Dir, t.Name)}}
		if t.rule.Existing = p.marked[t.rule.Purpose]; t.rule.Existing != nil && p.IsUpdated(t.rule.Existing) {
			t.rule.Existing = nil
		}
		p.add(t.rule, plan.Sanitize(t.Name), plan.Sanitize(t.Name)+"_test")
	}
}

func (p *project) describeTests() {
	for _, t := range p.tests {
		r := t.rule
		if r.isUsers {
			continue
		}
		p.addInputs(r.Target, t.inputs)
		if t.isStaged {
			p.describeScript(t)
		} else {
			p.describeRun(t)
		}
		p.describeVerdict(t)
		if len(t.uses) > 0 && t.uses[0].rule() == r {
			continue
		}
		r.NoGPU = !slices.ContainsFunc(slices.Concat(t.uses, t.inputs.built), func(used *target) bool { return used.usesGPU })
		for _, used := range slices.Concat(t.uses, t.inputs.built) {
			r.Blocker = cmp.Or(r.Blocker, used.blocker)
		}
		if t.Disabled {
			r.Blocker = &preprocess.Blocker{File: p.file(), Line: 1, Reason: "the project disables it", Deliberate: true}
		}
		if r.Existing != nil && r.Existing.Vouched {
			r.Blocker = nil
		}
		p.Report.Targets = append(p.Report.Targets, report.Target{Label: r.Dir.Label(r.Name), Kind: report.Test, Sources: []string{}})
	}
}

// describeRun has the rule run the program itself. It starts in the test's folder if it has files there, which is
// what makes Bazel create that.
func (p *project) describeRun(t *test) {
	r, start := t.rule, ""
	if dir := p.Path(t.WorkingDir); t.inputs.reach(dir) && (t.inputs.isRelative || !t.inputs.isFromWorkspace) {
		start = dir
	}
	if start != "" {
		r.WorkingDirectory = tree.Relative(r.Dir.Path, start)
	}
	if t.uses[0].rule() != r {
		r.Run.Program = t.uses[0].label(r.Dir)
	}
	root := strings.NewReplacer(record.Root+"/", strings.TrimPrefix(tree.Relative(start, p.Dir.Path)+"/", "./"), record.Root, tree.Relative(start, p.Dir.Path))
	for _, arg := range t.Args {
		r.Run.Args = append(r.Run.Args, root.Replace(arg))
	}
	r.Run.Env = replaceValues(t.Env, root)
}

func (p *project) describeScript(t *test) {
	r := t.rule
	r.WorkingDirectory = tree.Relative(r.Dir.Path, p.Path(t.WorkingDir))
	script := t.Script
	if t.Program != "" {
		words := []string{command.Quote(record.Root + "/" + t.uses[0].File)}
		for _, arg := range t.Args {
			words = append(words, command.Quote(arg))
		}
		script = []string{strings.Join(words, " ")}
		if t.inputs.isFromWorkspace && !t.inputs.isRelative && t.Files == nil {
			r.WorkingDirectory = tree.Relative(r.Dir.Path, "")
		}
	} else {
		// Its tools, such as Python, are those that the user has.
		r.Run.EnvInherit = []string{"PATH"}
	}
	const here = "${PACKAGE}"
	root := strings.NewReplacer(record.Root+"/"+tree.Relative(p.Dir.Path, r.Dir.Path)+"/", here+"/",
		record.Root, strings.TrimSuffix(here+"/"+tree.Relative(r.Dir.Path, p.Dir.Path), "/."))
	for _, line := range script {
		r.Run.Script = append(r.Run.Script, root.Replace(line))
	}
	r.Run.Env, r.Run.ScriptFiles = replaceValues(t.Env, root), map[string]string{}
	for _, used := range slices.Concat(t.uses, t.inputs.built) {
		r.Run.ScriptFiles[used.label(r.Dir)] = tree.Relative(r.Dir.Path, p.Path(used.File))
	}
	for _, name := range t.Files {
		if f := p.configured[p.Path(name)]; f != nil {
			r.Run.ScriptFiles[p.configuredLabel(f, r.Dir)] = tree.Relative(r.Dir.Path, f.Path)
		}
	}
}

func replaceValues(env map[string]string, r *strings.Replacer) map[string]string {
	env = maps.Clone(env)
	for name, value := range env {
		env[name] = r.Replace(value)
	}
	return env
}

// describeVerdict follows CTest: a pattern for success takes the place of the exit status, and WILL_FAIL turns the
// whole verdict round.
func (p *project) describeVerdict(t *test) {
	run, pass, fail := &t.rule.Run, p.pattern(t, t.PassPatterns), p.pattern(t, t.FailPatterns)
	switch {
	case !t.WillFail:
		run.ExpectedOutput, run.ForbiddenOutput = pass, fail
	case fail != "":
		run.ExpectedOutput = fail
	default:
		run.ForbiddenOutput = pass
	}
	if pass == "" && fail == "" && !t.WillFail && t.Program != "" && t.uses[0].traits()&search.TestFramework == 0 {
		run.ForbiddenOutput = plan.ForbiddenOutput(p.tree.FS, t.uses[0].sources())
	}
	if pass != "" || t.WillFail && fail != "" {
		run.ExpectedExit = "any"
	} else if t.WillFail {
		run.ExpectedExit = "nonzero"
	}
}

// cmakeSyntax matches what CMake's regular expressions read differently from RE2's, and the classes, where nothing does.
var cmakeSyntax = regexp.MustCompile(`\[\^?\]?[^\]]*\]|\\(?s:.)|[{}.^$]`)

// pattern returns one of RE2's that matches wherever one of CMake's does.
func (p *project) pattern(t *test, patterns []string) string {
	joined := cmakeSyntax.ReplaceAllStringFunc(strings.Join(patterns, "|"), func(piece string) string {
		switch piece[0] {
		case '[':
			return strings.ReplaceAll(piece, `\`, `\\`)
		case '\\':
			return regexp.QuoteMeta(piece[1:])
		}
		return map[string]string{"{": `\{`, "}": `\}`, ".": `(?s:.)`, "^": `\A`, "$": `\z`}[piece]
	})
	if _, err := regexp.Compile(joined); err != nil {
		t.rule.Blocker = cmp.Or(t.rule.Blocker, p.blocker("the pattern of the test %s is no regular expression: %v", t.Name, err))
	}
	return joined
}
