package distill

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

func (m *model) addTests() {
	for _, t := range m.build.Tests {
		if !m.Copy.IsOthers(t.Dir) {
			m.addListed(t)
		}
	}
	for _, trial := range m.build.Trials {
		m.addTrial(trial)
	}
	m.addPythonTests()
}

// addListed adds a test whose commands are known.
func (m *model) addListed(t Test) {
	test, words := t.Test, slices.Concat(t.Commands...)
	if program := m.targetAt(words[0]); program != nil && len(t.Commands) == 1 && !slices.ContainsFunc(words[1:], func(word string) bool { return m.targetAt(word) != nil }) {
		test.Program, test.Args = program.ID(), words[1:]
	} else {
		for _, words := range t.Commands {
			var quoted []string
			for _, word := range words {
				if t := m.targetAt(word); t != nil {
					word = filepath.Join(m.Copy.Root, t.File)
				}
				quoted = append(quoted, command.Quote(m.toolName(word)))
			}
			test.Script = append(test.Script, strings.Join(quoted, " "))
		}
	}
	m.addTest(test)
}

// targetAt returns the program or the shared library that a path leads to, or nil.
func (m *model) targetAt(name string) *target {
	if !scratch.Contains(m.Copy.Base, name) {
		return nil
	}
	if marks, _ := journal.Marks(name); len(marks) > 0 {
		return m.byMarks[marks[0]]
	}
	return nil
}

var pythonVersion = regexp.MustCompile(`^python[\d.]*$`)

// toolName returns the name by which PATH finds a program of this machine. Any other word is returned as it is.
func (m *model) toolName(word string) string {
	if info, err := os.Stat(word); err != nil || !filepath.IsAbs(word) || scratch.Contains(m.Copy.Base, word) || !info.Mode().IsRegular() || info.Mode()&0o100 == 0 {
		return word
	}
	return pythonVersion.ReplaceAllString(filepath.Base(word), "python3")
}

// addTest completes a test whose paths are still absolute, and adds it.
func (m *model) addTest(t record.Test) {
	if !m.inWorkspace(t.WorkingDir) {
		t.WorkingDir = m.build.Dir
	}
	text := m.textOf(t)
	for _, name := range m.generated {
		base := filepath.Base(name)
		isInput := func() bool {
			return scratch.Contains(t.WorkingDir, name) && !m.Copy.IsOwn(t.WorkingDir) && !codeFile.MatchString(name) && (m.originalOf(name) != "" || len(m.byBase[base+".in"]) > 0)
		}
		isNamed := mentions(text, base) && (len(m.byBase[base]) == 0 || strings.Contains(text, scratch.Relative(t.WorkingDir, name)))
		if m.inWorkspace(name) && (isNamed || isInput()) && !m.isMadeByTrial(name) {
			m.wanted[name], t.Files = true, append(t.Files, m.relative(name))
		}
	}
	if t.Program == "" {
		t.Uses = sorted(append(t.Uses, m.usedBy(text)...))
	}
	t.Dir, t.WorkingDir = m.home(t.Dir), m.relative(t.WorkingDir)
	t.Args, t.Script = m.allPortable(t.Args), m.allPortable(t.Script)
	t.PassPatterns, t.FailPatterns = m.allPortable(t.PassPatterns), m.allPortable(t.FailPatterns)
	t.Env = m.portableEnv(t.Env)
	t.Name = m.unique("test", t.Dir, t.Name)
	m.record.Tests = append(m.record.Tests, t)
}

// isMadeByTrial tells whether a file appeared only once tests were tried, and so holds what idle programs printed.
func (m *model) isMadeByTrial(name string) bool {
	info, err := os.Stat(name)
	return err != nil || !m.build.Tried.IsZero() && !info.ModTime().Before(m.build.Tried)
}

// portableEnv takes this machine's folders out of lists such as PATH, and drops a variable that has nothing else.
func (m *model) portableEnv(env map[string]string) map[string]string {
	portable := map[string]string{}
	for name, value := range env {
		parts := strings.Split(m.portable(value), ":")
		if strings.HasSuffix(name, "PATH") || strings.HasSuffix(name, "HOME") {
			parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" || path.IsAbs(part) })
		}
		// Bazel sees to it that programs find their libraries.
		if len(parts) > 0 && name != "LD_LIBRARY_PATH" {
			portable[name] = strings.Join(parts, ":")
		}
	}
	return portable
}

// textOf returns a test's words, and the text of the scripts among them.
func (m *model) textOf(t record.Test) string {
	text := strings.Join(slices.Concat(t.Args, t.Script), "\n")
	for _, word := range command.Words(strings.Join(t.Script, "\n")) {
		word = scratch.Resolve(t.WorkingDir, strings.TrimRight(word, ";"))
		if m.inWorkspace(word) && m.targetAt(word) == nil && slices.Contains([]string{".sh", ".bash", ".py", ".pl", ".cmake", ""}, filepath.Ext(word)) {
			text += "\n" + scratch.Read(word)
		}
	}
	return text
}

func mentions(text, name string) bool {
	return strings.Contains(text, name) && regexp.MustCompile(`(^|[^\w.-])`+regexp.QuoteMeta(name)+`($|[^\w-])`).MatchString(text)
}

// usedBy returns the targets that a script may load or run: all modules, since one imports another by way of
// Python files, and the programs and shared libraries that it names.
func (m *model) usedBy(text string) (ids []string) {
	for _, t := range m.targets {
		if t.Kind == record.Module || t.link != nil && mentions(text, path.Base(t.File)) {
			ids = append(ids, t.ID())
		}
	}
	return ids
}

var pythonTest = regexp.MustCompile(`/(test[^/]*|[^/]*_tests?)\.py$`)

// addPythonTests adds the Python files that are named like tests, import one of the build's modules, and are run by
// no other test.
func (m *model) addPythonTests() {
	for _, t := range m.targets {
		if t.Kind != record.Module {
			continue
		}
		imports := regexp.MustCompile(`(?m)^\s*(import|from)\s+` + regexp.QuoteMeta(filetype.Stem(t.File)) + `\b`)
		for _, name := range m.Copy.Files {
			if !pythonTest.MatchString(name) || !scratch.Contains(m.build.Dir, name) || !imports.MatchString(scratch.Read(name)) ||
				slices.ContainsFunc(m.record.Tests, func(t record.Test) bool { return mentions(strings.Join(t.Script, "\n"), filepath.Base(name)) }) {
				continue
			}
			// Run as a script, a file of pytest's functions would pass with none of them called.
			runner := "python3 "
			if text := scratch.Read(name); !strings.Contains(text, "__main__") && (strings.Contains(text, "def test") || strings.Contains(text, "TestCase")) {
				runner += "-m pytest "
			}
			m.addTest(record.Test{
				Dir: filepath.Dir(name), Name: filetype.Stem(name), WorkingDir: filepath.Dir(name), Script: []string{runner + command.Quote(filepath.Base(name))},
				Env: map[string]string{"PYTHONPATH": filepath.Join(m.Copy.Root, path.Dir(t.File))},
			})
		}
	}
}
