package compiler

import "flag"

// Options are the tools and settings that the rules choose.
type Options struct {
	clang, opt, link       string
	library                string
	x86Level               int
	debug, sanitize, check bool
	keepIR                 string
	libraryFolders         []string
}

// Flags adds a flag for each option.
func Flags(flags *flag.FlagSet) *Options {
	o := &Options{}
	flags.StringVar(&o.clang, "clang", "clang", "the clang that wrote the IR")
	flags.StringVar(&o.opt, "opt", "opt", "the opt of the same LLVM")
	flags.StringVar(&o.link, "llvm-link", "llvm-link", "the llvm-link of the same LLVM, needed for several inputs")
	flags.StringVar(&o.library, "library", "", "the IR of toolchain/cpu/compiler/device")
	flags.IntVar(&o.x86Level, "x86-level", 3, "compile for x86-64-v`N`")
	flags.BoolVar(&o.debug, "debug", false, "do not optimise, and keep debug information")
	flags.BoolVar(&o.sanitize, "asan", false, "instrument for AddressSanitizer")
	flags.BoolVar(&o.check, "check", false, "show every access to the checker")
	flags.StringVar(&o.keepIR, "keep-ir", "", "write each stage's IR to `prefix`.STAGE.ll")
	flags.Func("library-folder", "a `folder` of headers that are not the user's (repeatable)", func(folder string) error {
		o.libraryFolders = append(o.libraryFolders, folder)
		return nil
	})
	return o
}
