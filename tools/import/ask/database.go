package ask

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/import/command"
	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
)

const databaseName = "compile_commands.json"

// namedDatabase returns the compilation database among the arguments, or "".
func (s *session) namedDatabase() string {
	if i := slices.IndexFunc(s.args, func(arg string) bool { return strings.HasSuffix(arg, ".json") && !strings.Contains(arg, "=") }); i >= 0 {
		return scratch.Resolve(s.Copy.Original, s.args[i])
	}
	return ""
}

// findDatabase looks in the project and in the folders just below it, where builds are made. It skips one that
// describes Bazel's own build.
func (s *session) findDatabase() string {
	entries, _ := os.ReadDir(s.Copy.Original)
	names := []string{filepath.Join(s.Copy.Original, databaseName)}
	for _, entry := range entries {
		names = append(names, filepath.Join(s.Copy.Original, entry.Name(), databaseName))
	}
	for _, name := range names {
		if scratch.Exists(name) && !strings.Contains(name[len(s.Copy.Original):], "/bazel-") && !strings.Contains(scratch.Read(name), "bazel-out/") {
			return name
		}
	}
	return ""
}

type databaseEntry struct {
	Directory, File, Command string
	Arguments                []string
}

var compilerName = regexp.MustCompile(`(^|/|-)(nvcc|cc|gcc|clang|[cg]\+\+|clang\+\+)(-[\d.]+)?$`)

// readDatabase takes the compiles from a compilation database, which serves any build system but tells nothing of links.
func (s *session) readDatabase(b *distill.Build) error {
	name := cmp.Or(s.namedDatabase(), s.findDatabase())
	if name == "" || b.Dir != s.Copy.Root {
		return nil
	}
	s.begin(b, record.CompileCommands)
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var entries []databaseEntry
	if err := json.Unmarshal([]byte(strings.TrimPrefix(string(text), "\ufeff")), &entries); err != nil {
		return fmt.Errorf("%s: %w. Have the project's build write it again", name, err)
	}
	moved := strings.NewReplacer(s.formerRoot(entries, filepath.Dir(name)), s.Copy.Root)
	if dir := filepath.Dir(name); dir != s.Copy.Original && scratch.Contains(s.Copy.Original, dir) {
		if err := s.Copy.AddBuildFolder(dir); err != nil {
			return err
		}
	}
	for _, e := range entries {
		args := e.Arguments
		if args == nil {
			args = command.Words(e.Command)
		}
		for i, arg := range args {
			args[i] = moved.Replace(arg)
		}
		// A launcher such as ccache may come first.
		start := max(slices.IndexFunc(args[:min(len(args), 2)], compilerName.MatchString), 0)
		if len(args) == 0 {
			return fmt.Errorf("%s has no command for %s. Have the project's build write it again", name, e.File)
		}
		dir := scratch.Resolve(s.Copy.InCopy(filepath.Dir(name)), moved.Replace(e.Directory))
		c, err := command.Parse(strings.TrimRight(filepath.Base(args[start]), "-.0123456789"), dir, args[start+1:])
		if err != nil {
			return err
		}
		for _, source := range c.Sources() {
			object := journal.Object{Dir: b.Dir, Source: source.Path, Output: c.Output, Language: source.Language, NVCC: c.NVCC, Options: c.Options}
			object.ID, object.DeviceCode = journal.ID(object), c.Stage == command.DeviceCode
			b.Entries = append(b.Entries, journal.Entry{Object: &object})
		}
	}
	if filepath.Dir(name) == s.Copy.Original {
		b.BuildFiles = []string{s.Copy.InCopy(name)}
	}
	return nil
}

// formerRoot returns where the project was when its database was written, which may have been on another machine.
func (s *session) formerRoot(entries []databaseEntry, dir string) string {
	for _, e := range entries {
		file := scratch.Resolve(scratch.Resolve(dir, e.Directory), e.File)
		if scratch.Contains(s.Copy.Original, file) {
			break
		}
		for i := 1; i < len(file); i++ {
			if file[i] == '/' && s.Copy.IsOwn(s.Copy.Root+file[i:]) {
				return file[:i]
			}
		}
	}
	return s.Copy.Original
}
