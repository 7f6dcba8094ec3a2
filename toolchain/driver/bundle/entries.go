package bundle

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// EntriesSection is where clang 23 and later list the kernels and variables of a unit with relocatable device code.
// They leave it to their own linker to register those with the runtime.
const EntriesSection = "llvm_offload_entries"

// An entry has flags, an address, a name, a size, a datum and a second address.
const entry = `(?m)^@.* %struct.__tgt_offload_entry \{ i64 0, i16 1, i16 \d+, i32 (\d+), ` +
	`ptr (\S+), ptr (\S+), i64 (\d+), i64 (\d+), ptr (\S+) \}`

// The low bits of the flags are a kind, and the rest say more about it.
const (
	kindBits                                = 7
	managedKind, surfaceKind, textureKind   = 1, 2, 3
	externBit, constantBit, isNormalizedBit = 3, 4, 5
)

// RegisterEntries adds to a host pass's IR the constructor that earlier compilers wrote themselves, if it has entries.
func (u Unit) RegisterEntries(ir string) (string, error) {
	if !strings.Contains(ir, `section "`+EntriesSection) {
		return ir, nil
	}
	entries := regexp.MustCompile(entry).FindAllStringSubmatch(ir, -1)
	if len(entries) != strings.Count(ir, `section "`+EntriesSection) {
		return "", fmt.Errorf("%s: this clang lists kernels in a form that rules_hip does not know. Build without rdc, or use an earlier ROCm", u)
	}
	var calls strings.Builder
	for _, e := range entries {
		flags, _ := strconv.Atoi(e[1])
		address, name, size, datum, second := e[2], e[3], e[4], e[5], e[6]
		common := fmt.Sprintf("ptr %%handle, ptr %s, ptr %s, ptr %[2]s", address, name)
		switch kind, external := flags&kindBits, flags>>externBit&1; {
		case kind == managedKind:
			fmt.Fprintf(&calls, "call void @__hipRegisterManagedVar(ptr %%handle, ptr %s, ptr %s, ptr %s, i64 %s, i32 %s)\n", second, address, name, size, datum)
		case kind == surfaceKind:
			fmt.Fprintf(&calls, "call void @__hipRegisterSurface(%s, i32 %s, i32 %d)\n", common, datum, external)
		case kind == textureKind:
			fmt.Fprintf(&calls, "call void @__hipRegisterTexture(%s, i32 %s, i32 %d, i32 %d)\n", common, datum, flags>>isNormalizedBit&1, external)
		case size == "0":
			fmt.Fprintf(&calls, "call i32 @__hipRegisterFunction(%s, i32 -1, ptr null, ptr null, ptr null, ptr null, ptr null)\n", common)
		default:
			fmt.Fprintf(&calls, "call void @__hipRegisterVar(%s, i32 %d, i64 %s, i32 %d, i32 0)\n", common, external, size, flags>>constantBit&1)
		}
	}
	// Before the unit's own constructors, which may launch.
	section := ".init_array.00101"
	if strings.Contains(ir, "-windows-") {
		section = ".CRT$XCT"
	}
	ir += fmt.Sprintf(constructor, u.CodeSymbol(), u.HandleSymbol(), section, calls.String())
	for declaration := range strings.Lines(declarations) {
		name := declaration[strings.Index(declaration, "@") : strings.Index(declaration, "(")+1]
		if !regexp.MustCompile(`(?m)^(declare|define) .*` + regexp.QuoteMeta(name)).MatchString(ir) {
			ir += declaration
		}
	}
	return ir, nil
}

// All units of a device link share the handle, so the first to start registers the code, and the first to end drops it.
const constructor = `
@%[1]s = external constant i8
@%[2]s = external hidden global ptr
@rules_hip.wrapper = internal constant { i32, i32, ptr, ptr } { i32 1212764230, i32 1, ptr @%[1]s, ptr null }, section ".hipFatBinSegment", align 8
@%[2]s.start = hidden global ptr @rules_hip.register, section "%[3]s", align 8

define internal void @rules_hip.register() {
  %%known = load ptr, ptr @%[2]s
  %%is_first = icmp eq ptr %%known, null
  br i1 %%is_first, label %%first, label %%each
first:
  %%made = call ptr @__hipRegisterFatBinary(ptr @rules_hip.wrapper)
  store ptr %%made, ptr @%[2]s
  br label %%each
each:
  %%handle = load ptr, ptr @%[2]s
%[4]s
  call i32 @atexit(ptr @rules_hip.unregister)
  ret void
}

define internal void @rules_hip.unregister() {
  %%handle = load ptr, ptr @%[2]s
  %%is_gone = icmp eq ptr %%handle, null
  br i1 %%is_gone, label %%done, label %%drop
drop:
  call void @__hipUnregisterFatBinary(ptr %%handle)
  store ptr null, ptr @%[2]s
  br label %%done
done:
  ret void
}
`

const declarations = `declare ptr @__hipRegisterFatBinary(ptr)
declare void @__hipUnregisterFatBinary(ptr)
declare i32 @__hipRegisterFunction(ptr, ptr, ptr, ptr, i32, ptr, ptr, ptr, ptr, ptr)
declare void @__hipRegisterVar(ptr, ptr, ptr, ptr, i32, i64, i32, i32)
declare void @__hipRegisterManagedVar(ptr, ptr, ptr, ptr, i64, i32)
declare void @__hipRegisterSurface(ptr, ptr, ptr, ptr, i32, i32)
declare void @__hipRegisterTexture(ptr, ptr, ptr, ptr, i32, i32, i32)
declare i32 @atexit(ptr)
`
