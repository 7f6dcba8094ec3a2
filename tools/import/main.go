// Command import asks a project's own build what it does, and writes the answer to hip_build.json for Gazelle.
// docs/project-builds.md describes it for users.
//
// Its packages are its steps: scratch copies the project, ask runs CMake or Make there with the tools of standin,
// which write a journal, and distill turns that into a record.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/rules-hip/rules_hip/toolchain/resolver/installed"
	"github.com/rules-hip/rules_hip/tools/bazelcli"
	"github.com/rules-hip/rules_hip/tools/import/ask"
	"github.com/rules-hip/rules_hip/tools/import/distill"
	"github.com/rules-hip/rules_hip/tools/import/record"
	"github.com/rules-hip/rules_hip/tools/import/scratch"
	"github.com/rules-hip/rules_hip/tools/import/standin"
	"github.com/rules-hip/rules_hip/tools/wholefile"
)

const usage = `usage: import [DIR] [ARG...]

Asks the CMake or Make build in DIR what it does, and writes hip_build.json there. It needs no CUDA.
ARGs are the project's own, such as -DUSE_FOO=ON or PRECISION=64, or the path of a compile_commands.json.
With none, those of the last import are used again.`

// noBuild is the exit status for a project that has nothing to ask.
const noBuild = 3

func main() {
	standin.Main()
	log.SetFlags(0)
	log.SetPrefix("import: ")
	if slices.Contains(os.Args, "--help") || slices.Contains(os.Args, "-h") {
		fmt.Println(usage)
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if errors.Is(err, ask.ErrNoBuild) {
		log.Print(err)
		os.Exit(noBuild)
	} else if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	dir := "."
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.Contains(args[0], "=") && !strings.HasSuffix(args[0], ".json") {
		dir, args = args[0], args[1:]
	}
	dir, err := bazelcli.CallerPath(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if _, readErr := os.ReadDir(dir); err != nil || readErr != nil {
		return fmt.Errorf("%w. Give the folder of a CUDA project\n%s", cmp.Or(err, readErr), usage)
	}
	if args, err = arguments(dir, args); err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "rules_hip_import")
	if err == nil {
		defer os.RemoveAll(work)
		work, err = filepath.EvalSymlinks(work)
	}
	if err != nil {
		return err
	}
	trace, err := ask.Project(ctx, dir, args, work)
	if errors.Is(err, ask.ErrNoBuild) {
		return fmt.Errorf("%s: %w", dir, err)
	} else if trace == nil {
		return err
	} else if err != nil {
		log.Printf("%v\nGazelle will infer the targets of what could not be asked", err)
	}
	r, memory := distill.Distill(trace)
	for _, arg := range args {
		if machinePath.MatchString(arg) {
			memory.Arguments = append(memory.Arguments, arg)
		} else {
			r.Arguments = append(r.Arguments, arg)
		}
	}
	workspace := trace.Copy.InOriginal(trace.Copy.Workspace)
	r.Seal(os.DirFS(workspace), scratch.Relative(workspace, dir))
	return save(dir, r, memory)
}

var machinePath = regexp.MustCompile(`(^|[=;: ]|-[IL])/`)

// arguments returns the given ones with a database's path made plain, or else those of the last import.
func arguments(dir string, args []string) ([]string, error) {
	for i, arg := range args {
		if strings.HasSuffix(arg, ".json") && !strings.Contains(arg, "=") {
			name, err := bazelcli.CallerPath(arg)
			if err != nil {
				return nil, err
			}
			if args[i] = name; scratch.Contains(dir, name) {
				args[i] = scratch.Relative(dir, name)
			}
		}
	}
	if len(args) > 0 {
		return args, nil
	}
	// A record that is missing or broken has no arguments to offer.
	text, _ := os.ReadFile(filepath.Join(dir, record.Name))
	last, err := record.Parse(text)
	if err != nil {
		return nil, nil //nolint:nilerr // As above.
	}
	memory, err := installed.Recall(dir)
	return append(last.Arguments, memory.Arguments...), err
}

func save(dir string, r *record.Record, memory installed.Memory) error {
	text, err := r.Marshal()
	if err != nil {
		return err
	}
	if _, err := record.Parse(text); err != nil {
		return fmt.Errorf("the build cannot be described, since its record would be refused: %w", err)
	}
	remembered, err := json.MarshalIndent(memory, "", "  ")
	if err != nil {
		return err
	}
	memoryFile := installed.MemoryFile(dir)
	if string(remembered) == "{}" {
		err = os.RemoveAll(memoryFile)
	} else if err = os.MkdirAll(filepath.Dir(memoryFile), 0o755); err == nil {
		err = wholefile.Write(memoryFile, remembered)
	}
	if err != nil {
		return fmt.Errorf("%w. RULES_HIP_CACHE names another folder for what is known of this machine", err)
	}
	if err := wholefile.Write(filepath.Join(dir, record.Name), text); err != nil {
		return err
	}
	for _, b := range r.Builds {
		if len(b.SwitchedOn) > 0 {
			log.Printf("%s: switched on %s", b.Dir, strings.Join(b.SwitchedOn, " "))
		}
		for _, gap := range b.Gaps {
			log.Printf("%s: warning: %s", b.Dir, gap)
		}
	}
	log.Printf("wrote %s; targets: %d, tests: %d", filepath.Join(dir, record.Name), len(r.Targets), len(r.Tests))
	return nil
}
