// Package sdk finds a ROCm SDK and says where its parts are, however it is laid out.
package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// Options choose among an SDK's parts. The zero value takes the SDK's own, for the host.
type Options struct {
	// TargetOS is the GOOS that programs are built for.
	TargetOS string `json:"target_os,omitempty"`
	// ExecOS is the GOOS that the compiler runs on.
	ExecOS string `json:"exec_os,omitempty"`
	// TargetCPU is named as in @platforms//cpu.
	TargetCPU string `json:"target_cpu,omitempty"`
	// Clang is a compiler to use in place of the SDK's: the program, its folder, or the root of another SDK.
	Clang string `json:"clang,omitempty"`
	// DeviceLibs is a folder of device bitcode to use in place of the SDK's.
	DeviceLibs string `json:"device_libs,omitempty"`
}

// SDK describes one installation. Its paths are absolute.
type SDK struct {
	Root     string
	TargetOS string
	// Release is ROCm's version if the SDK records it, and otherwise HIP's.
	Release    string
	HIP        Version
	Include    string
	Compiler   Compiler
	DeviceLibs DeviceLibs
	// Builtins is clang's runtime library for the target, or "". GCC 12's lacks the bfloat16 conversions.
	Builtins string
	// OpenMP is the runtime that clang's code for OpenMP calls, or "". GCC's has other functions.
	OpenMP string
	// Components has an entry for each of the library table's, present or not.
	Components []Component
	// Mismatches are the reasons that these parts cannot be used together.
	Mismatches []Problem
}

// Open describes the SDK at root, recording what it looks at in log. An error completes the sentence
// "ROOT is not a usable SDK, because ...".
func Open(root string, options Options, log *watch.Log) (*SDK, error) {
	targetOS := cmp.Or(options.TargetOS, runtime.GOOS)
	target, ok := layouts[targetOS]
	if !ok {
		return nil, fmt.Errorf("ROCm does not support %s", targetOS)
	}
	options.ExecOS = cmp.Or(options.ExecOS, runtime.GOOS)
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	hip, err := readHIPVersion(log.FS(root))
	if err != nil {
		return nil, cmp.Or(explainFolder(root), err)
	}
	sdk := &SDK{
		Root:     root,
		TargetOS: targetOS,
		Release:  readRelease(log.FS(root), hip),
		HIP:      hip,
		Include:  filepath.Join(root, "include"),
	}
	if err := sdk.chooseCompiler(options, target, log); err != nil {
		return nil, err
	}
	sdk.Builtins = sdk.findBuiltins(cmp.Or(options.TargetCPU, hostCPUs[runtime.GOARCH]), target, log)
	sdk.OpenMP = sdk.findOpenMP(target, log)
	sdk.Components = sdk.findComponents(target, log)
	return sdk, nil
}

// explainFolder says why a folder is not one, or returns nil.
func explainFolder(folder string) error {
	switch info, err := os.Stat(folder); {
	case os.IsNotExist(err):
		return errors.New("it does not exist")
	case err != nil:
		return err
	case !info.IsDir():
		return errors.New("it is not a folder")
	}
	return nil
}

// chooseCompiler pairs a compiler with device libraries. A distribution may hold several compilers, of
// which the newest is not always the one that its ROCm was built with.
func (s *SDK) chooseCompiler(options Options, target layout, log *watch.Log) error {
	compilers, err := findCompilers(s.Root, options.Clang, layouts[options.ExecOS], log)
	if err != nil {
		return err
	}
	bestRank := -1
	for _, compiler := range compilers {
		var libs DeviceLibs
		if libs, err = findDeviceLibs(s.Root, options.DeviceLibs, compiler, target, log); err != nil {
			continue
		}
		mismatches := findMismatches(s.HIP, compiler, libs)
		rank := 0
		if len(mismatches) == 0 {
			rank += 2
		}
		if libs.ClangMajor == compiler.Major {
			rank++
		}
		if rank > bestRank {
			bestRank, s.Compiler, s.DeviceLibs, s.Mismatches = rank, compiler, libs, mismatches
		}
	}
	if bestRank < 0 {
		return err
	}
	return nil
}

var hostCPUs = map[string]string{"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le"}

func (s *SDK) findBuiltins(cpu string, target layout, log *watch.Log) string {
	for _, format := range target.builtins {
		name := fmt.Sprintf(format, cpu)
		// A cross compiler has none for the target, but the SDK's own compiler does.
		if found := append(log.Glob(s.Compiler.Resource, name), matches(s.Root, target.clangDirs, "../lib/clang/*/"+name, log)...); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

// findOpenMP looks in the compiler's own folder of libraries, and then among the SDK's.
func (s *SDK) findOpenMP(target layout, log *watch.Log) string {
	if target.openMP == "" {
		return ""
	}
	own := matches(filepath.Dir(filepath.Dir(s.Compiler.Real)), []string{"lib", "lib/*-linux-gnu"}, target.openMP, log)
	return cmp.Or(append(own, matches(s.Root, target.libraryDirs, target.openMP, log)...)...)
}

// matches returns what the patterns match under root, best first.
func matches(root string, patterns []string, suffix string, log *watch.Log) []string {
	var paths []string
	for _, pattern := range patterns {
		paths = append(paths, newestFirst(log.Glob(root, path.Join(pattern, suffix)))...)
	}
	return paths
}
