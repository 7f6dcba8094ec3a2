package repository

import (
	"path"
	"path/filepath"

	"github.com/rules-hip/rules_hip/toolchain/resolver/loader"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
)

// optionalTools are mirrored if the compiler has them. An action stages only the one that it runs.
var optionalTools = []string{"lld-link", "llvm-link", "opt"}

// addCompiler mirrors llvm/ and sets the attributes of rocm_sdk that name its files.
func (p *planner) addCompiler(rule *call) {
	compiler := p.sdk.Compiler
	var programs []string
	addTool := func(name, program string) string {
		programs = append(programs, program)
		return p.link("llvm/bin/"+name+compiler.Exe, program)
	}

	rule.set("clang", quote(addTool("clang", compiler.Real)))
	rule.set("lld", quote(addTool(sdk.Linker, compiler.Tool(sdk.Linker, p.log))))
	var tools []string
	for _, name := range optionalTools {
		if program := compiler.Tool(name, p.log); program != "" {
			tools = append(tools, addTool(name, program))
		}
	}
	rule.set("tools", list(tools))
	rule.set("tool_libraries", list(p.addToolLibraries(programs)))

	rule.set("resource_headers", glob([]string{p.link("llvm/resource/include", filepath.Join(compiler.Resource, "include"))}))
	if p.sdk.Builtins != "" {
		// It lies in lib/SYSTEM of this compiler's resource folder, or of another's.
		relative := filepath.Join("lib", filepath.Base(filepath.Dir(p.sdk.Builtins)), filepath.Base(p.sdk.Builtins))
		rule.set("builtins", quote(p.link(path.Join("llvm/resource", filepath.ToSlash(relative)), p.sdk.Builtins)))
	}
	if name, err := loader.Soname(p.sdk.OpenMP); err == nil {
		rule.set("openmp", quote(p.link("lib/"+name, p.sdk.OpenMP)))
	}
}

// addToolLibraries puts them all in llvm/lib, where every LLVM's run path leads. A remote worker has copies
// in place of the links, and finds nothing of the SDK but what is declared.
func (p *planner) addToolLibraries(programs []string) []string {
	var names []string
	for _, program := range programs {
		real, err := filepath.EvalSymlinks(program)
		if err != nil {
			continue
		}
		// A tool that is not ELF, such as a Windows program, loads nothing that the resolver can see.
		libraries, _ := loader.Closure([]string{real}, p.log)
		for _, library := range libraries {
			if name := "llvm/lib/" + filepath.Base(library); p.Links[name] == "" {
				names = append(names, p.link(name, library))
			}
		}
	}
	return names
}
