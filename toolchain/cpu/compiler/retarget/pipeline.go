package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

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

func retarget(c config, diagnostics io.Writer) error {
	// Nearly all that is allocated lives until the module is written, so collecting often frees little.
	debug.SetGCPercent(400)
	p := pipeline{c, diagnostics}
	threaded := c.debug || c.sanitize

	m, err := p.read(c.inputs...)
	if err != nil {
		return err
	}
	library, err := p.read(c.library)
	if err != nil {
		return err
	}
	if err := lower.Module(m, library, lower.Options{WaveSize: c.waveSize, Inline: !threaded, Sanitize: c.sanitize}); err != nil {
		return err
	}
	if m, err = p.inline(m, "lowered"); err != nil {
		return err
	}
	// Only now do pointers show where they lead, so this may find more to inline.
	if !threaded && schedule.MarkOverwrites(m) {
		lower.MarkForInlining(m)
		if m, err = p.inline(m, "marked"); err != nil {
			return err
		}
	}
	result, err := schedule.Module(m, schedule.Options{
		WaveSize: c.waveSize, Threaded: threaded, RedZones: c.sanitize, LibraryFolders: c.libraryFolders,
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(diagnostics, warning)
	}
	manifest.Module{
		WaveSize: c.waveSize, X86Level: c.x86Level, Symbols: c.symbols, Handles: c.handles,
		Kernels: result.Kernels, Variables: result.Variables, Sites: result.Sites,
	}.Write(m)
	_, err = p.feed(m, "scheduled", c.clang, p.compileFlags()...)
	return err
}

type pipeline struct {
	config
	diagnostics io.Writer
}

// read links files into one module.
func (p pipeline) read(paths ...string) (*ir.Module, error) {
	contents, err := os.ReadFile(paths[0])
	text := string(contents)
	if len(paths) > 1 {
		text, err = p.run("", p.link, append([]string{"-S", "-o", "-"}, paths...)...)
	}
	if err == nil && ir.HasNumberedTypes(text) {
		text, err = p.run(text, p.opt, "-S", "-disable-verify", "-passes=instnamer")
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

func (p pipeline) inline(m *ir.Module, stage string) (*ir.Module, error) {
	text, err := p.feed(m, stage, p.opt, "-S", "-disable-verify", "-passes="+passes)
	if err != nil {
		return nil, err
	}
	return ir.Parse(text)
}

func (p pipeline) compileFlags() []string {
	march := "x86-64"
	if p.x86Level > 1 {
		march = fmt.Sprintf("x86-64-v%d", p.x86Level)
	}
	// -mcx16 is for rocPRIM's 16-byte atomics.
	flags := []string{"--target=x86_64-unknown-linux-gnu", "-march=" + march, "-mcx16", "-fPIC", "-c", "-x", "ir", "-", "-o", p.output}
	if p.sanitize {
		flags = append(flags, "-fsanitize=address", "-fno-sanitize-ignorelist")
	}
	switch {
	case p.debug:
		return append(flags, "-O0")
	case p.sanitize:
		return append(flags, "-O1")
	}
	// -O2 takes a quarter longer to compile, for loops that run no faster.
	return append(flags, "-O1", "-funroll-loops", "-fvectorize")
}

// feed runs a tool on the module, and returns what it prints.
func (p pipeline) feed(m *ir.Module, stage, tool string, arguments ...string) (string, error) {
	text := m.String()
	if p.keepIR != "" {
		if err := os.WriteFile(p.keepIR+"."+stage+".ll", []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	return p.run(text, tool, arguments...)
}

func (p pipeline) run(input, tool string, arguments ...string) (string, error) {
	var output strings.Builder
	command := exec.Command(tool, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &output, p.diagnostics
	if err := command.Run(); err != nil {
		return "", fmt.Errorf("%s failed on the device code for the CPU: %w", filepath.Base(tool), err)
	}
	return output.String(), nil
}
