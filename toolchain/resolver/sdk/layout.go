package sdk

// layout says where the SDKs for one operating system keep their parts. Paths are slash-separated glob
// patterns, best first. Of one pattern's matches, the highest version is best.
type layout struct {
	// installs are the absolute roots tried when nothing names an SDK.
	installs []string
	// wheels are the roots of AMD's Python packages, relative to an environment. Only the first has the libraries.
	wheels []string
	// exe ends a program's file name.
	exe string
	// clangDirs, libraryDirs and bitcodeDirs are relative to the root.
	clangDirs, libraryDirs, bitcodeDirs []string
	// libraryFiles are the files to link with; %s is the library's name.
	libraryFiles []string
	// loadDir holds the libraries that programs load, if those are not the files to link with.
	loadDir string
	// builtins are relative to clang's resource folder; %s is the target's CPU.
	builtins []string
	// openMP is the file of LLVM's OpenMP runtime, unless the host toolchain brings that.
	openMP string
}

// layouts is keyed by GOOS. An SDK's libraries follow the target's layout and its compiler that of the system it runs on.
var layouts = map[string]layout{
	"linux": {
		installs: []string{"/opt/rocm", "/opt/rocm/core-*", "/opt/rocm-*", "/usr/local", "/usr"},
		wheels:   []string{"lib/python*/site-packages/_rocm_sdk_devel", "lib/python*/site-packages/_rocm_sdk_core"},
		clangDirs: []string{
			"lib/llvm/bin",        // AMD's packages from 6.2, TheRock
			"llvm/bin",            // AMD's earlier packages
			"lib64/rocm/llvm/bin", // Fedora, openSUSE
			"lib/llvm-*/bin",      // Debian, Ubuntu
			"lib64/llvm*/bin",     // Fedora's versioned LLVM
			"lib/llvm/*/bin",      // Gentoo
			"bin",                 // conda
		},
		libraryDirs: []string{"lib/*-linux-gnu", "lib64", "lib"},
		bitcodeDirs: []string{
			"amdgcn/bitcode",
			"lib/llvm/amdgcn/bitcode",
			"lib/*-linux-gnu/amdgcn/bitcode",
			"lib64/amdgcn/bitcode",
			"lib/amdgcn/bitcode",
		},
		libraryFiles: []string{"lib%s.so"},
		builtins:     []string{"lib/%s-*linux*/libclang_rt.builtins.a", "lib/linux/libclang_rt.builtins-%s.a"},
		openMP:       "libomp.so",
	},
	"windows": {
		installs: []string{"C:/Program Files/AMD/ROCm/*"},
		wheels:   []string{"Lib/site-packages/_rocm_sdk_devel", "Lib/site-packages/_rocm_sdk_core"},
		exe:      ".exe",
		clangDirs: []string{
			"lib/llvm/bin", // TheRock
			"bin",          // AMD's HIP SDK
		},
		libraryDirs: []string{"lib"},
		bitcodeDirs: []string{"amdgcn/bitcode", "lib/llvm/amdgcn/bitcode"},
		// hipBLASLt has only the MinGW kind of import library, and hipBLAS either, by release.
		libraryFiles: []string{"%s.lib", "lib%s.dll.a"},
		loadDir:      "bin",
		builtins:     []string{"lib/%s-pc-windows-msvc/clang_rt.builtins.lib", "lib/windows/clang_rt.builtins-%s.lib"},
	},
}

// resourceBitcodeDirs are relative to clang's resource folder. Bitcode there was made for that very
// compiler, so it is preferred to the layout's.
var resourceBitcodeDirs = []string{"amdgcn/bitcode", "lib/amdgcn/bitcode"}
