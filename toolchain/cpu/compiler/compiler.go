// Package compiler turns the LLVM IR of AMD GPU device passes into one x86-64 object for the CPU device.
//
// It lowers the IR (package lower), has LLVM inline and clean up, adds checks (package instrument),
// schedules the result (package schedule), adds the module's manifest, and has clang compile it.
package compiler

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/instrument"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/lower"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/manifest"
	"github.com/rules-hip/rules_hip/toolchain/cpu/compiler/schedule"
	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// The passes between lowering and scheduling. None may change the shape of the control flow, beyond dropping
// what is dead, because that shape says where lanes reconverge.
const (
	cleanUp = "function(sroa<preserve-cfg>,early-cse,sccp,dce)"
	passes  = "globaldce,cgscc(inline<only-mandatory>," + cleanUp + "),globaldce"
)

// A Job makes one object.
type Job struct {
	Options
	// Processor is the GPU that the CPU device stands for.
	Processor string
	WaveSize  int
	// Warp32 says that the compat headers make a warp of each 32 lanes.
	Warp32 bool
	// Symbols name the module's manifest, and Handles the pointer that holds the runtime's handle.
	Symbols, Handles []string
	Output           string
	Messages         io.Writer
}

// Compile writes the object.
func (j Job) Compile(m *ir.Module) error {
	switch {
	case j.WaveSize != 32 && j.WaveSize != 64:
		return fmt.Errorf("-wave is %d, but a wave has 32 or 64 lanes", j.WaveSize)
	case j.x86Level < 1 || j.x86Level > 4:
		return fmt.Errorf("-x86-level is %d, but the levels are 1 to 4", j.x86Level)
	}
	threaded := j.debug || j.sanitize
	library, err := j.Link(j.library)
	if err != nil {
		return err
	}
	if m.HasNumberedTypes() {
		if m, err = j.optimise(m, "numbered", "instnamer"); err != nil {
			return err
		}
		m.NameTypes()
	}
	if err := lower.Module(m, library, lower.Options{
		Processor: j.Processor, WaveSize: j.WaveSize, Inline: !threaded, Sanitize: j.sanitize, Check: j.check, Warp32: j.Warp32,
	}); err != nil {
		return err
	}
	if m, err = j.optimise(m, "lowered", passes); err != nil {
		return err
	}
	// Only now do pointers show where they lead, so this may find more to inline.
	if !threaded && schedule.MarkOverwrites(m) {
		lower.MarkForInlining(m)
		if m, err = j.optimise(m, "marked", passes); err != nil {
			return err
		}
	}
	variables, err := lower.Variables(m)
	if err != nil {
		return err
	}
	if j.check {
		instrument.Checks(m, j.libraryFolders)
	} else if !j.sanitize {
		instrument.Pointers(m)
	}
	result, err := schedule.Module(m, schedule.Options{
		WaveSize: j.WaveSize, Threaded: threaded, RedZones: j.sanitize || j.check, LibraryFolders: j.libraryFolders,
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(j.Messages, warning)
	}
	manifest.Module{
		WaveSize: j.WaveSize, X86Level: j.x86Level, Symbols: j.Symbols, Handles: j.Handles,
		Kernels: result.Kernels, Variables: variables, Sites: result.Sites,
	}.Write(m)
	_, err = j.feed(m, "scheduled", j.clang, j.compileFlags()...)
	return err
}

// Link links files into one module.
func (j Job) Link(paths ...string) (*ir.Module, error) {
	contents, err := os.ReadFile(paths[0])
	text := string(contents)
	if len(paths) > 1 {
		text, err = j.run("", j.link, append([]string{"-S", "-o", "-"}, paths...)...)
	}
	if err != nil {
		return nil, err
	}
	m, err := ir.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	return m, nil
}

func (j Job) optimise(m *ir.Module, stage, pipeline string) (*ir.Module, error) {
	text, err := j.feed(m, stage, j.opt, "-S", "-disable-verify", "-passes="+pipeline)
	if err != nil {
		return nil, err
	}
	return ir.Parse(text)
}

func (j Job) compileFlags() []string {
	march := "x86-64"
	if j.x86Level > 1 {
		march = fmt.Sprintf("x86-64-v%d", j.x86Level)
	}
	// -mcx16 is for rocPRIM's 16-byte atomics.
	flags := []string{"--target=x86_64-unknown-linux-gnu", "-march=" + march, "-mcx16", "-fPIC", "-c", "-x", "ir", "-", "-o", j.Output}
	if j.sanitize {
		flags = append(flags, "-fsanitize=address", "-fno-sanitize-ignorelist")
	}
	switch {
	case j.debug:
		return append(flags, "-O0")
	case j.sanitize:
		return append(flags, "-O1")
	}
	// -O2 takes a quarter longer to compile, for loops that run no faster.
	// So does strength reduction.
	return append(flags, "-O1", "-funroll-loops", "-fvectorize", "-mllvm", "-disable-lsr")
}

// feed runs a tool on the module, and returns what it prints.
func (j Job) feed(m *ir.Module, stage, tool string, arguments ...string) (string, error) {
	text := m.String()
	if j.keepIR != "" {
		if err := os.WriteFile(j.keepIR+"."+stage+".ll", []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	return j.run(text, tool, arguments...)
}

func (j Job) run(input, tool string, arguments ...string) (string, error) {
	var output strings.Builder
	command := exec.Command(tool, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &output, j.Messages
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("%s failed on the device code for the CPU: %w", filepath.Base(tool), err)
	}
	return output.String(), nil
}
