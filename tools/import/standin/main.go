package standin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
	"github.com/rules-hip/rules_hip/tools/import/journal"
)

const (
	// marker is the first argument of a stand-in. The toolkit, the tool's name and the real tool follow.
	marker = "--stand-in"
	shell  = "recipe-shell"
	// linked is what the output of a link runs.
	linked = "linked-program"
)

// The variables by which a stand-in learns what its run is part of.
const (
	// Probing is set while a build only tries its tools out. They must then work, and nothing is noted.
	Probing = "RULES_HIP_IMPORT_PROBING"
	// Testing is set while tests run. Programs then do nothing and succeed.
	Testing = "RULES_HIP_IMPORT_TESTING"
	// Output names the file that is the standard output of the whole build.
	Output = "RULES_HIP_IMPORT_OUTPUT"
	recipe = "RULES_HIP_IMPORT_RECIPE"
)

// tool is one run of a stand-in.
type tool struct {
	Toolkit
	name, real, dir string
	args            []string
}

// Main does a stand-in's work and exits, if that is what the program was started for.
func Main() {
	if len(os.Args) < 5 || os.Args[1] != marker {
		return
	}
	dir, err := os.Getwd()
	t := tool{Toolkit: Toolkit(os.Args[2]), name: os.Args[3], real: os.Args[4], dir: dir, args: os.Args[5:]}
	if err == nil {
		err = t.run()
	}
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		os.Exit(max(exit.ExitCode(), 1))
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", t.name, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (t tool) run() error {
	switch {
	case slices.Contains(idle, t.name):
		return nil
	case slices.Contains(installers, t.name):
		return errors.New("the build is only being asked, so it may install nothing. Run this command yourself")
	case slices.Contains(launchers, t.name):
		if i := slices.IndexFunc(t.args, func(arg string) bool { return arg != "" && arg[0] != '-' && strings.Contains(arg, "/") }); i >= 0 {
			return attached(t.args[i], t.args[i+1:]...).Run()
		}
		return nil
	case t.name == "__nvcc_device_query":
		fmt.Println(nvcc.Default().Arch / 10)
		return nil
	case t.name == "nvidia-smi":
		// Builds ask it for the architecture, and the answer must not hang on the machine.
		if !strings.Contains(strings.Join(t.args, " "), "noheader") {
			fmt.Println("compute_cap")
		}
		fmt.Printf("%d.%d\n", nvcc.Default().Arch/100, nvcc.Default().Arch/10%10)
		return nil
	case t.name == shell:
		return t.runRecipe()
	case t.name == linked:
		return t.runLinked(t.args[0], t.args[1:])
	}
	return t.compile()
}

func (t tool) note(e journal.Entry) error {
	e.Line = os.Getenv(recipe)
	return t.Journal().Add(e)
}

func attached(program string, args ...string) *exec.Cmd {
	c := exec.Command(program, args...)
	c.Stdin, c.Stdout, c.Stderr = os.Stdin, os.Stdout, os.Stderr
	return c
}

// runRecipe is Make's shell. With no target, the command is that of a $(shell).
func (t tool) runRecipe() error {
	target, options, text := strings.TrimPrefix(t.args[0], "target="), t.args[1:len(t.args)-1], t.args[len(t.args)-1]
	// A recipe may name $(SHELL) itself.
	text = strings.ReplaceAll(t.Redirect(text), t.Shell()+" "+t.args[0], "bash")
	c := attached("bash", append(options, text)...)
	if target == "" {
		c.Env = append(os.Environ(), Probing+"=1")
		return c.Run()
	}
	entry := journal.Recipe{Dir: t.dir, Target: target, Command: text}
	if entry.ID = journal.ID(entry); os.Getenv(Testing) != "" {
		entry.Env = os.Environ()
	}
	c.Env = append(os.Environ(), recipe+"="+entry.ID)
	err := c.Run()
	entry.Failed = err != nil
	return errors.Join(t.note(journal.Entry{Recipe: &entry}), err)
}

// runLinked stands for a program. During tests it notes its run, and otherwise it is a generator of files.
func (t tool) runLinked(id string, args []string) error {
	if os.Getenv(Testing) == "" {
		return t.runGenerator(id, args)
	}
	run := journal.Run{Link: id, Dir: t.dir, Args: args, Env: os.Environ()}
	run.Redirected = !isFile(os.Stdout, os.Getenv(Output)) || !isFile(os.Stdin, os.DevNull)
	return t.note(journal.Entry{Run: &run})
}

func isFile(open *os.File, name string) bool {
	a, errA := open.Stat()
	b, errB := os.Stat(name)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
