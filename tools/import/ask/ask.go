// Package ask runs a project's own build tools on a copy of it, with stand-ins for the compilers.
package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/journal"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
)

// ErrNoBuild tells that there was nothing to ask.
var ErrNoBuild = errors.New("it has no CMakeLists.txt, Makefile or compile_commands.json that builds CUDA code")

// session is the asking of one project.
type session struct {
	distill.Trace
	ctx  context.Context
	args []string
	// output is the file that has what the latest command printed.
	output string
	// offset is how much of the journal has been read.
	offset int
}

// Project asks the builds of the project in dir, giving them args. It works in the empty folder work.
//
// The build at the top is asked, and then those of the subfolders with CUDA code that it did not touch. If only some
// can be asked, the trace has those and the error has the others.
func Project(ctx context.Context, dir string, args []string, work string) (*distill.Trace, error) {
	s := &session{ctx: ctx, args: args, output: filepath.Join(work, "output")}
	s.Toolkit = standin.Toolkit(filepath.Join(work, "cuda"))
	if err := s.Toolkit.Install(); err != nil {
		return nil, err
	}
	var err error
	if s.Copy, err = scratch.New(dir, filepath.Join(work, "copy"), s.Toolkit.Redirect); err != nil {
		return nil, fmt.Errorf("copying the project to %s: %w. TMPDIR names another place", work, err)
	}
	// The user's compilers would bypass the stand-ins, and an outer Make's variables would reach into this one.
	s.Env = slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^(CC|CXX|NVCC|CUDAHOSTCXX|MAKE[A-Z]*|MFLAGS|CMAKE_\w+_LAUNCHER)=`).MatchString)
	s.Env = append(append(s.Env, s.Toolkit.Environment()...), standin.Output+"="+s.output, "LC_ALL=C", "SOURCE_DATE_EPOCH=0")

	var failures []error
	for _, folder := range s.candidates() {
		if s.isSpokenFor(folder) {
			continue
		}
		if build, err := s.askFolder(folder); build != nil {
			s.Builds = append(s.Builds, build)
		} else if err != nil {
			failures, s.Unasked = append(failures, err), append(s.Unasked, folder)
		}
	}
	if err := cmp.Or(ctx.Err(), errors.Join(failures...)); len(s.Builds) == 0 || ctx.Err() != nil {
		return nil, cmp.Or(err, ErrNoBuild)
	}
	return &s.Trace, errors.Join(failures...)
}

// candidates returns the top folder, and the subfolders that have a build file and CUDA code, parents first.
func (s *session) candidates() []string {
	root := s.Copy.Root
	folders, hasCUDA := []string{root}, map[string]bool{}
	for _, name := range s.Copy.Files {
		if !scratch.Contains(root, name) {
			continue
		}
		isBuildFile := slices.Contains(append(makefiles, cmakeFile), filepath.Base(name))
		if isBuildFile {
			folders = append(folders, filepath.Dir(name))
		}
		if filetype.Of(name).HasDeviceCode() || isBuildFile && strings.Contains(scratch.Read(name), "nvcc") {
			for dir := filepath.Dir(name); dir != root && !hasCUDA[dir]; dir = filepath.Dir(dir) {
				hasCUDA[dir] = true
			}
		}
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(dir string) bool { return dir != root && (!hasCUDA[dir] || s.Copy.IsOthers(dir)) })
}

// isSpokenFor tells whether a build above a folder has had its say on it. CMake's has on every subfolder, since one
// that it leaves out is switched off.
func (s *session) isSpokenFor(dir string) bool {
	return slices.ContainsFunc(s.Builds, func(b *distill.Build) bool {
		return scratch.Contains(b.Dir, dir) && (b.System != record.Make || slices.ContainsFunc(b.Entries, func(e journal.Entry) bool {
			return e.Object != nil && scratch.Contains(dir, e.Object.Source)
		}))
	})
}

// askFolder tries each of the folder's build systems, and returns nothing if it has none.
func (s *session) askFolder(dir string) (*distill.Build, error) {
	systems := []func(*distill.Build) error{s.askCMake, s.askMake, s.readDatabase}
	if s.namedDatabase() != "" {
		systems = systems[2:]
	} else if len(s.args) > 0 && !strings.HasPrefix(s.args[0], "-") {
		systems[0], systems[1] = systems[1], systems[0]
	}
	var failures []error
	for _, ask := range systems {
		b := &distill.Build{Build: record.Build{Dir: dir}}
		err := ask(b)
		if b.System == "" {
			continue
		}
		if err == nil && !slices.ContainsFunc(b.Entries, s.isWanted(dir)) {
			err = errors.New("it compiles none of the CUDA sources. If an option switches them on, give that: -DUSE_CUDA=ON for CMake, USE_CUDA=1 for Make")
		}
		if err == nil {
			s.tryScripts(b)
			return b, nil
		}
		failures = append(failures, fmt.Errorf("%s in %s cannot be asked: %w", b.System, s.Copy.InOriginal(dir), err))
	}
	return nil, errors.Join(failures...)
}

// isWanted returns the test for the compile that shows a build to be the right one: of CUDA, if there is any.
func (s *session) isWanted(dir string) func(journal.Entry) bool {
	hasCUDA := slices.ContainsFunc(s.Copy.Files, func(name string) bool { return filepath.Ext(name) == ".cu" && scratch.Contains(dir, name) })
	return func(e journal.Entry) bool { return e.Object != nil && (!hasCUDA || e.Object.Language == record.CUDA) }
}

func (s *session) begin(b *distill.Build, system string) {
	b.System = system
	log.Printf("asking %s in %s", system, s.Copy.InOriginal(b.Dir))
}

// addGap notes what the record will lack. The cause is only shown, since it holds paths of this machine.
func (s *session) addGap(b *distill.Build, gap string, cause error) {
	log.Printf("%s: %s; %v", s.Copy.InOriginal(b.Dir), gap, cause)
	b.Gaps = append(b.Gaps, gap)
}

// run runs a command with more variables, and returns what the stand-ins noted meanwhile. The error quotes the command.
func (s *session) run(dir string, env []string, args ...string) ([]journal.Entry, error) {
	output, err := os.Create(s.output)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	c := exec.CommandContext(s.ctx, args[0], args[1:]...)
	c.Dir, c.Env, c.Stdout, c.Stderr = dir, slices.Concat(s.Env, env, []string{"PWD=" + dir}), output, output
	if err = c.Run(); errors.As(err, new(*exec.ExitError)) {
		err = errors.New("it says:\n" + s.complaint())
	}
	entries, offset, readErr := s.Toolkit.Journal().Read(s.offset)
	s.offset = offset
	return entries, cmp.Or(err, readErr)
}

var firstError = regexp.MustCompile(`CMake Error|\*\*\* |rror:|command not found|No such file`)

// complaint returns the part of the latest command's output that tells why it failed, with the user's paths.
func (s *session) complaint() string {
	const before, shown = 2, 20
	text := strings.NewReplacer(s.Copy.Root, s.Copy.Original, s.Toolkit.Bin("")+"/", "").Replace(scratch.Read(s.output))
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || strings.Contains(line, " option is deprecated.")
	})
	start := slices.IndexFunc(lines, firstError.MatchString)
	if start < 0 {
		start = len(lines) - shown + before
	}
	lines = lines[max(start-before, 0):]
	return "  " + strings.Join(lines[:min(shown, len(lines))], "\n  ")
}
