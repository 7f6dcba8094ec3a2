package preprocess

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/gazelle/filetype"
	"github.com/rules-hip/rules_hip/gazelle/internal/macro"
	"github.com/rules-hip/rules_hip/gazelle/internal/settings"
	"github.com/rules-hip/rules_hip/gazelle/internal/tree"
	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
)

// dialect is what a translation unit starts with.
type dialect struct {
	macros map[string]*macro.Macro
	// cudaMacros are defined once a header of the CUDA toolkit is included.
	cudaMacros     map[string]*macro.Macro
	c, hip, compat bool
	// extended tells that a -m flag may have turned on some of the processor's extensions.
	extended bool
}

type dialectKey struct {
	class    filetype.Class
	device   bool
	settings *settings.Settings
	rule     *tree.Rule
}

// Conditions are evaluated for Linux on x86-64. A value of ? is opaque.
const (
	platformMacros = `__linux__ __linux __gnu_linux__ __unix__ __unix __ELF__ __x86_64__ __x86_64 __amd64__ __LP64__ _LP64
		__SSE__ __SSE2__ __STDC__ __STDC_HOSTED__ __GNUC__=? __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321
		__BYTE_ORDER__=1234 __HIP_PLATFORM_AMD__ `
	cMacros   = `__STDC_VERSION__=201710L `
	cxxMacros = `__cplusplus=201703L __GNUG__=? _GNU_SOURCE `
	hipMacros = `__HIP__ __HIPCC__ __clang__ `
)

var standards = map[string]string{"11": "201103L", "14": "201402L", "17": "201703L", "20": "202002L", "23": "202302L"}

// Macros that start or end like these belong to compilers and libraries, which are not read.
var (
	outsidePrefixes = strings.Fields(`__clang __GNUC_ __GLIBC _GLIBCXX _LIBCPP __cpp_ __has_ __SIZEOF_ __STDC_ __CHAR_ __LONG __INT_ __INT8 __INT16 __INT32 __INT64 __INTMAX __INTPTR
		__FLT __DBL __GXX_ __EXCEPTIONS __OPTIMIZE __gfx __GFX __AMDGCN _POSIX_ _XOPEN_ _SC_ CLOCK_ HIP_VERSION ROCM_VERSION RULES_HIP_
		CUBLAS_VER CUB_VERSION THRUST_ NCCL_MAJOR NCCL_MINOR NCCL_VERSION FLT_ DBL_ CHAR_ INT_M UINT_M LONG_ ULONG_ LLONG_ SIZE_MAX PATH_MAX
		INT32_ INT64_ UINT32_ UINT64_ INTPTR_ UINTPTR_ M_PI NULL
		__NR_ __USE_ SYS_get MAP_ANON MAP_HUGE MAP_POPULATE MADV_ O_CLOEXEC O_DIRECT O_TMPFILE MSG_NOSIGNAL RLIMIT_ PRId PRIu PRIx
		__CUDA_RUNTIME_ __CUDA_FP __CUDA_BF __CUDA_MMA_ __DRIVER_TYPES_ __VECTOR_TYPES_ __LIBRARY_TYPES_
		_COOPERATIVE_GROUPS_ CUBLAS_API_H_ CUBLASLT_H_ CURAND_H_ CURAND_KERNEL_H_ CUSPARSE_H_ CUSOLVER_COMMON_H_ CU_COMPLEX_H_`)
	outsideSuffixes   = []string{"BYTE_ORDER", "_ENDIAN", "__WORDSIZE"}
	extensionPrefixes = strings.Fields("__AVX __SSE __SSSE3 __FMA __F16C __BMI __POPCNT __LZCNT __AES __PCLMUL __SHA __AMX")
)

func (d *dialect) comesFromOutside(name string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc(outsidePrefixes, starts) || d.extended && slices.ContainsFunc(extensionPrefixes, starts) ||
		slices.ContainsFunc(outsideSuffixes, func(s string) bool { return strings.HasSuffix(name, s) })
}

// customized returns the rule in which the user wrote something that bears on preprocessing. Where Gazelle keeps
// one of them up to date, the others have no say.
func customized(rules tree.Rules) *tree.Rule {
	managed := rules.Find(tree.IsOurs) != nil
	return rules.Find(func(r *tree.Rule) bool {
		c := r.Compile
		return r.Ours == managed && len(c.Defines)+len(c.Copts)+len(c.Compat)+len(c.CUDAArch)+len(c.CUDAVersion) > 0
	})
}

// compileOf returns how a file is compiled: as the directives say, and then as the user wrote in its rule.
func compileOf(f *tree.File, rules tree.Rules) settings.Compile {
	if r := customized(rules); r != nil {
		return f.Dir.Settings.Compile.With(r.Compile)
	}
	return f.Dir.Settings.Compile
}

func (p *preprocessor) dialect(u *Unit, device bool) *dialect {
	key := dialectKey{u.File.Class, device, u.File.Dir.Settings, customized(u.Rules)}
	switch key.class {
	case filetype.DeviceHeader:
		key.class = filetype.HIP
	case filetype.Header, filetype.Other:
		key.class = filetype.CXX
	}
	if p.dialects[key] == nil {
		p.dialects[key] = newDialect(key.class, device, compileOf(u.File, u.Rules))
	}
	return p.dialects[key]
}

func newDialect(class filetype.Class, device bool, c settings.Compile) *dialect {
	d := &dialect{c: class == filetype.C, hip: class == filetype.HIP, compat: c.Compat != settings.CompatOff}
	builtin := platformMacros + cxxMacros
	if class == filetype.C {
		builtin = platformMacros + cMacros
	}
	if d.hip {
		builtin += hipMacros
	}
	if device {
		builtin += "__HIP_DEVICE_COMPILE__ "
	}
	version, _ := strconv.Atoi(cmp.Or(c.CUDAVersion, strconv.Itoa(nvcc.Default().Version)))
	if d.compat && version != 0 {
		d.cudaMacros = parseDefines([]string{"CUDART_VERSION=" + strconv.Itoa(version), "CUDA_VERSION=" + strconv.Itoa(version)})
	}
	defines := strings.Fields(builtin)
	if d.compat && d.hip {
		arch, _ := strconv.Atoi(cmp.Or(c.CUDAArch, strconv.Itoa(nvcc.Default().Arch)))
		defines = append(defines, nvcc.Claims{Arch: arch, Version: version}.Defines(device)...)
	}
	defines = append(defines, c.Defines...)
	for _, option := range c.Copts {
		if define, ok := strings.CutPrefix(option, "-D"); ok {
			defines = append(defines, define)
		} else if option == "-fopenmp" {
			defines = append(defines, "_OPENMP=?")
		} else if strings.HasPrefix(option, "-m") {
			d.extended = true
		} else if _, year, _ := strings.Cut(option, "++"); standards[year] != "" && class != filetype.C {
			defines = append(defines, "__cplusplus="+standards[year])
		}
	}
	d.macros = parseDefines(defines)
	return d
}

func parseDefines(defines []string) map[string]*macro.Macro {
	macros := make(map[string]*macro.Macro, len(defines))
	for _, define := range defines {
		name, definition := settings.SplitDefine(define)
		if macros[name] = macro.Parse(definition); definition == " ?" {
			macros[name] = macro.Opaque
		}
	}
	return macros
}
