package sdk

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// Linker is the one tool that every compiler has.
const Linker = "lld"

// Compiler is a clang and the LLVM tools beside it.
type Compiler struct {
	// Clang is the program as it was found, and Real the file that it leads to.
	Clang, Real string
	Major       int
	// Resource is the folder of clang's own headers and libraries.
	Resource string
	// Exe ends the file names of its programs.
	Exe string
}

// Tool finds an LLVM program, such as "opt", that belongs to this compiler. It returns "" if there is none.
func (c Compiler) Tool(name string, log *watch.Log) string {
	for _, dir := range []string{filepath.Dir(c.Real), filepath.Dir(c.Clang)} {
		for _, file := range []string{fmt.Sprintf("%s-%d%s", name, c.Major, c.Exe), name + c.Exe} {
			if path := filepath.Join(dir, file); log.Exists(path) {
				return path
			}
		}
	}
	return ""
}

// findCompilers returns at least one compiler, best first.
func findCompilers(root, chosen string, host layout, log *watch.Log) ([]Compiler, error) {
	program := "clang" + host.exe
	var paths []string
	var err error
	if chosen == "" {
		paths = matches(root, host.clangDirs, program, log)
		err = fmt.Errorf("it has no %s in any of %s", program, strings.Join(host.clangDirs, ", "))
	} else {
		paths = slices.Concat(log.Glob(chosen, program), matches(chosen, host.clangDirs, program, log))
		if log.Exists(chosen) && explainFolder(chosen) != nil {
			paths = []string{chosen}
		}
		err = fmt.Errorf("the compiler chosen for it, %s, is neither %s nor a folder that holds it", chosen, program)
	}

	var compilers []Compiler
	for _, path := range paths {
		var compiler Compiler
		if compiler, err = openCompiler(path, host, log); err == nil {
			compilers = append(compilers, compiler)
		}
	}
	if len(compilers) == 0 {
		return nil, err
	}
	return compilers, nil
}

func openCompiler(clang string, host layout, log *watch.Log) (Compiler, error) {
	real, err := log.Resolve(clang)
	if err != nil {
		return Compiler{}, err
	}
	resource, err := findResource(real, log)
	if err != nil {
		return Compiler{}, err
	}
	version := numbersIn(filepath.Base(resource))
	if len(version) == 0 {
		return Compiler{}, fmt.Errorf("the resource folder of %s, %s, is not named for a version", clang, resource)
	}
	// A Python wheel has no links. Its clang is a launcher of this neighbour, which an action would not be given.
	if versioned, err := log.Resolve(filepath.Join(filepath.Dir(real), fmt.Sprintf("clang-%d%s", version[0], host.exe))); err == nil {
		real = versioned
	}
	compiler := Compiler{Clang: clang, Real: real, Major: version[0], Resource: resource, Exe: host.exe}
	if compiler.Tool(Linker, log) == "" {
		return Compiler{}, fmt.Errorf("%s has no %s beside it to link device code with; install lld %d", clang, Linker, compiler.Major)
	}
	return compiler, nil
}

// findResource runs clang only if the files leave a doubt, since an SDK for remote execution need not run here.
func findResource(clang string, log *watch.Log) (string, error) {
	const marker = "include/__clang_hip_runtime_wrapper.h"
	if headers := log.Glob(filepath.Dir(filepath.Dir(clang)), "lib/clang/*/"+marker); len(headers) == 1 {
		return filepath.Dir(filepath.Dir(headers[0])), nil
	}
	output, err := exec.Command(clang, "-print-resource-dir").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s does not run: %w: %s", clang, err, strings.TrimSpace(string(output)))
	}
	resource := filepath.Clean(strings.TrimSpace(string(output)))
	if !filepath.IsAbs(resource) || !log.Exists(filepath.Join(resource, marker)) {
		return "", fmt.Errorf("%s has no %s in its resource folder, %s", clang, marker, resource)
	}
	return resource, nil
}

// DeviceLibs is the bitcode that every kernel is linked with.
type DeviceLibs struct {
	Dir string
	// ClangMajor is the version of the compiler that made it, or 0 if it does not say.
	ClangMajor int
}

var producer = regexp.MustCompile(`clang version (\d+)\.`)

func findDeviceLibs(root, chosen string, compiler Compiler, target layout, log *watch.Log) (DeviceLibs, error) {
	const marker = "ockl.bc"
	var found []string
	var missing error
	if chosen == "" {
		own := matches(compiler.Resource, resourceBitcodeDirs, marker, log)
		found = matches(root, target.bitcodeDirs, marker, log)
		if within(root, compiler.Clang) {
			found = slices.Concat(own, found)
		} else {
			// A compiler from elsewhere has the bitcode of its own SDK, which may be for another system.
			for _, folder := range resourceBitcodeDirs {
				found = append(found, matches(root, target.clangDirs, path.Join("../lib/clang/*", folder, marker), log)...)
			}
			found = append(found, own...)
		}
		missing = fmt.Errorf("it has no device libraries: %s is not under %s, nor in any of %s",
			marker, compiler.Resource, strings.Join(target.bitcodeDirs, ", "))
	} else {
		found = log.Glob(chosen, marker)
		missing = fmt.Errorf("the folder of device libraries chosen for it, %s, has no %s", chosen, marker)
	}
	if len(found) == 0 {
		return DeviceLibs{}, missing
	}
	libs := DeviceLibs{Dir: filepath.Dir(found[0])}
	bitcode, err := fs.ReadFile(log.FS(libs.Dir), marker)
	if match := producer.FindSubmatch(bitcode); match != nil {
		libs.ClangMajor, _ = strconv.Atoi(string(match[1]))
	}
	return libs, err
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
