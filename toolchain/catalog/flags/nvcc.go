// Package flags knows the flags of nvcc and of the host compiler: how each is written, and what it means here or
// why it is dropped.
package flags

import (
	"strings"
	"sync"
)

// arity is how a flag takes its value.
type arity uint8

const (
	bare arity = iota
	// valued is -flag=value or -flag value, and for a flag of one letter, -fvalue.
	valued
	// listed is as valued, with several values separated by commas.
	listed
)

// row is a set of nvcc's flags with one meaning.
type row struct {
	// names has "long/short" for each flag.
	names string
	arity arity
	// apply gives the flag's meaning. Without it, the flag is dropped for the reason in why.
	apply func(e *Effect, value string)
	why   string
}

// The reasons for dropping a flag.
const (
	whyInRecord    = "the record holds it in a field of its own"
	whyBazels      = "Bazel decides it"
	whyMode        = "Bazel's --compilation_mode decides it"
	whyAlways      = "it always holds here"
	whyDiagnostics = "it concerns only diagnostics, and the compiler is another"
	whyTuning      = "it tunes NVIDIA's code generator, and changes no result"
	whyExact       = "the exact operation that is used instead is within what the flag allows"
	whyDriver      = "it concerns only how nvcc itself runs"
)

var nvccRows = []row{
	{names: "use_fast_math/use_fast_math", apply: func(e *Effect, _ string) { e.FastMath = true }},
	{names: "device-c/dc", apply: func(e *Effect, _ string) { e.RDC = true }},
	{names: "device-w/dw", apply: func(e *Effect, _ string) { e.RDC = false }},
	{names: "relocatable-device-code/rdc", arity: valued, apply: func(e *Effect, value string) { e.RDC = value == "true" }},
	{names: "gpu-architecture/arch gpu-code/code generate-code/gencode", arity: valued, apply: (*Effect).addArchitectures},
	{names: "std/std", arity: valued, apply: func(e *Effect, value string) { e.addHost("-std=" + value) }},
	{names: "compiler-options/Xcompiler", arity: listed, apply: (*Effect).addHost},
	{names: "linker-options/Xlinker", arity: listed, apply: func(e *Effect, value string) { e.addHost("-Wl," + value) }},
	{names: "undefine-macro/U", arity: listed, apply: func(e *Effect, value string) { e.addHost("-U" + value) }},
	{names: "no-exceptions/noeh", apply: func(e *Effect, _ string) { e.addHost("-fno-exceptions") }},
	{names: "fmad/fmad", arity: valued, apply: onDevice("false", "-ffp-contract=off")},
	{names: "ftz/ftz", arity: valued, apply: onDevice("true", "-fgpu-flush-denormals-to-zero")},
	{names: "default-stream/default-stream", arity: valued,
		apply: onDevice("per-thread", "-fgpu-default-stream=per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1")},
	{names: "ftemplate-depth/ftemplate-depth", arity: valued, apply: func(e *Effect, value string) { e.addHost("-ftemplate-depth=" + value) }},

	{why: whyInRecord, arity: listed, names: `define-macro/D include-path/I system-include/isystem pre-include/include library/l
		library-path/L options-file/optf`},
	{why: whyInRecord, arity: valued, names: "output-file/o x/x"},
	{why: whyInRecord, names: `compile/c link/link lib/lib shared/shared run/run device-link/dlink preprocess/E cuda/cuda cubin/cubin
		fatbin/fatbin ptx/ptx optix-ir/optix-ir ltoir/ltoir generate-dependencies/M generate-nonsystem-dependencies/MM`},
	{why: whyBazels, names: `generate-dependencies-with-compile/MD generate-nonsystem-dependencies-with-compile/MMD
		generate-dependency-targets/MP no-device-link/nodlink m64/m64 objdir-as-tempdir/objtemp`},
	{why: whyBazels, arity: valued, names: `dependency-output/MF dependency-target-name/MT compiler-bindir/ccbin archiver-binary/arbin
		archive-options/Xarchive output-directory/odir cudart/cudart cudadevrt/cudadevrt machine/m target-directory/target-dir
		libdevice-directory/ldir run-args/run-args frandom-seed/frandom-seed host-linker-script/hls`},
	{why: whyMode, names: "debug/g device-debug/G generate-line-info/lineinfo profile/pg dlink-time-opt/dlto lto/lto gen-opt-lto/gen-opt-lto"},
	{why: whyMode, arity: valued, names: "optimize/O dopt/dopt Ofast-compile/Ofc"},
	{why: whyAlways, names: `extended-lambda/extended-lambda expt-extended-lambda/expt-extended-lambda
		expt-relaxed-constexpr/expt-relaxed-constexpr no-host-device-initializer-list/nohdinitlist
		no-host-device-move-forward/nohdmoveforward keep-device-functions/keep-device-functions`},
	{why: whyAlways, arity: valued, names: `static-global-template-stub/static-global-template-stub
		device-entity-has-hidden-visibility/device-entity-has-hidden-visibility`},
	{why: whyExact, arity: valued, names: "prec-div/prec-div prec-sqrt/prec-sqrt"},
	{why: whyTuning, arity: valued, names: `maxrregcount/maxrregcount ptxas-options/Xptxas nvlink-options/Xnvlink fatbin-options/Xfatbin
		cicc-options/Xcicc jump-table-density/jtd compress-mode/compress-mode entries/e device-stack-protector/device-stack-protector`},
	{why: whyTuning, names: `restrict/restrict extra-device-vectorization/extra-device-vectorization no-compress/no-compress
		extensible-whole-program/ewp relocatable-ptx/reloc-ptx`},
	{why: whyDiagnostics, arity: valued, names: `Werror/Werror cudafe-options/Xcudafe diag-error/diag-error diag-suppress/diag-suppress
		diag-warn/diag-warn brief-diagnostics/brief-diag ftemplate-backtrace-limit/ftemplate-backtrace-limit optimization-info/opt-info`},
	{why: whyDiagnostics, names: `disable-warnings/w Wreorder/Wreorder Wdefault-stream-launch/Wdefault-stream-launch
		Wmissing-launch-bounds/Wmissing-launch-bounds Wext-lambda-captures-this/Wext-lambda-captures-this
		Wno-deprecated-declarations/Wno-deprecated-declarations Wno-deprecated-gpu-targets/Wno-deprecated-gpu-targets
		display-error-number/err-no no-display-error-number/no-err-no resource-usage/res-usage source-in-ptx/src-in-ptx`},
	{why: whyDriver, arity: valued, names: "threads/t split-compile/split-compile split-compile-extended/split-compile-extended keep-dir/keep-dir time/time"},
	{why: whyDriver, names: `verbose/v dryrun/dryrun version/V help/h list-gpu-arch/arch-ls list-gpu-code/code-ls keep/keep
		save-temps/save-temps clean-targets/clean dont-use-profile/noprof use-local-env/use-local-env
		allow-unsupported-compiler/allow-unsupported-compiler forward-unknown-to-host-compiler/forward-unknown-to-host-compiler
		forward-unknown-to-host-linker/forward-unknown-to-host-linker forward-unknown-opts/forward-unknown-opts`},
}

// onDevice is the meaning of a flag that asks for some of clang's flags when it has one value.
func onDevice(wanted string, copts ...string) func(*Effect, string) {
	return func(e *Effect, value string) {
		if value == wanted && e.cuda {
			e.Copts = append(e.Copts, copts...)
		}
	}
}

type entry struct {
	*row
	short string
}

// nvccFlags has each flag under both of its spellings.
var nvccFlags = sync.OnceValue(func() map[string]entry {
	table := map[string]entry{}
	for i := range nvccRows {
		for _, names := range strings.Fields(nvccRows[i].names) {
			long, short, _ := strings.Cut(names, "/")
			e := entry{&nvccRows[i], "-" + short}
			table["--"+long], table[e.short] = e, e
		}
	}
	return table
})
