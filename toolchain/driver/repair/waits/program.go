package waits

import (
	"regexp"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

// A program is a module with its functions by name.
type program struct {
	module    *ir.Module
	functions map[string]*ir.Function
	calls     *ir.CallGraph // nil until it is needed.
}

func newProgram(m *ir.Module) *program {
	p := &program{module: m, functions: make(map[string]*ir.Function, len(m.Functions))}
	for _, f := range m.Functions {
		p.functions[f.Name] = f
	}
	return p
}

// reaching returns the functions that can execute an instruction that matches. It is nil if there is none.
func (p *program) reaching(match func(*ir.Function, *ir.Instruction) bool) ir.FunctionSet {
	matches := map[*ir.Instruction]bool{}
	for _, f := range p.module.Functions {
		for in := range f.Instructions() {
			if match(f, in) {
				matches[in] = true
			}
		}
	}
	if len(matches) == 0 {
		return nil
	}
	if p.calls == nil {
		p.calls = p.module.CallGraph()
	}
	return p.calls.Reaching(func(in *ir.Instruction) bool { return matches[in] })
}

func isIntrinsic(name string) bool { return strings.HasPrefix(name, "@llvm.") }

// The device library's services, such as printf and malloc, work for whichever lanes call them.
func isService(name string) bool { return strings.HasPrefix(name, "@__ockl_") }

var library = regexp.MustCompile(`^@_ZZ*NK?(7rocprim|6hipcub|9rules_hip6groups14sync_wide_tile)`)

// isForWaves reports whether a function was written for lanes in lock step. Its loops wait only for other waves.
func isForWaves(name string) bool { return isService(name) || library.MatchString(name) }
