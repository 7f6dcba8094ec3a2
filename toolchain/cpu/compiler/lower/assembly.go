package lower

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/ir"
)

var (
	assemblyComment = regexp.MustCompile(`(;|//).*`)
	// These only wait, or manage caches that a CPU keeps coherent.
	waitStatement  = regexp.MustCompile(`^(s_wait\w+|s_nop|s_sleep|s_setprio|v_nop|buffer_(inv|wb|gl\d_inv)\w*)\b`)
	loadStatement  = regexp.MustCompile(`^(?:flat_load|global_load|ds_read|ds_load)_(\w+) \$0, \$1\b([^$]*)$`)
	storeStatement = regexp.MustCompile(`^(?:flat_store|global_store|ds_write|ds_store)_(\w+) \$0, \$1\b([^$]*)$`)
	// An output that is tied to the input: a hint to the optimiser, which returns its operand.
	tiedConstraints = regexp.MustCompile(`^=&?\w,0(,~\{\w+\})*$`)
)

// By the end of the mnemonic.
var accessBits = map[string]int{
	"byte": 8, "ubyte": 8, "sbyte": 8, "b8": 8, "u8": 8, "i8": 8,
	"short": 16, "ushort": 16, "sshort": 16, "b16": 16, "u16": 16, "i16": 16,
	"dword": 32, "b32": 32, "dwordx2": 64, "b64": 64, "dwordx4": 128, "b128": 128,
}

var isSignedAccess = ir.Set("sbyte sshort i8 i16")

// translateAssembly handles the inline assembly that libraries use to control caches and the optimiser: waits,
// and one load or store. Anything else stops the kernel that reaches it.
func translateAssembly(m *ir.Module, in *ir.Instruction) []*ir.Instruction {
	if in.Callee() != "asm" {
		return nil
	}
	text, constraints := in.Assembly()
	var statements []string
	for line := range strings.Lines(assemblyComment.ReplaceAllString(text, "")) {
		if line = strings.Join(strings.Fields(line), " "); line != "" && !waitStatement.MatchString(line) {
			statements = append(statements, line)
		}
	}
	var translation []*ir.Instruction
	switch {
	case len(statements) == 1:
		translation = translateAccess(m, in, statements[0])
	case len(statements) > 1:
	case in.Result == "" && strings.TrimSpace(text) == "" && !strings.Contains(constraints, "~{memory}"):
		return []*ir.Instruction{}
	case in.Result == "":
		translation = []*ir.Instruction{ir.Build(`fence syncscope("wavefront") seq_cst`)}
	case tiedConstraints.MatchString(constraints):
		translation = []*ir.Instruction{ir.Build(in.Result, "= freeze", in.Arguments()[0])}
	}
	if translation == nil {
		return unsupported(m, in, "the inline assembly `"+strings.Join(strings.Fields(text), " ")+"`")
	}
	for _, step := range translation {
		step.At(in)
	}
	return translation
}

func translateAccess(m *ir.Module, in *ir.Instruction, statement string) []*ir.Instruction {
	load, store := loadStatement.FindStringSubmatch(statement), storeStatement.FindStringSubmatch(statement)
	arguments := in.Arguments()
	var match []string
	var register ir.Tokens
	switch {
	case load != nil && in.Result != "" && len(arguments) > 0:
		match, register = load, m.ResultType(in)
	case store != nil && in.Result == "" && len(arguments) > 1:
		match, register = store, arguments[1].Type()
	default:
		return nil
	}
	bits := accessBits[match[1]]
	layout, err := m.LayoutOf(register)
	if bits == 0 || err != nil || len(register) != 1 || arguments[0][0] != "ptr" || strings.Contains(match[2], "offset") {
		return nil
	}
	address, alignment := ir.Join("ptr", arguments[0].Last()), ir.Join(", align", bits/8)
	narrow := "i" + strconv.Itoa(bits)
	switch {
	case layout.Size*8 == bits && load != nil:
		return []*ir.Instruction{ir.Build(in.Result, "= load atomic", register, ",", address, "acquire", alignment)}
	case layout.Size*8 == bits:
		return []*ir.Instruction{ir.Build("store atomic", arguments[1], ",", address, "release", alignment)}
	case layout.Size*8 < bits || register[0][0] != 'i':
		return nil
	case load != nil:
		part, extend := ir.Derive(in.Result, "part"), "zext"
		if isSignedAccess(match[1]) {
			extend = "sext"
		}
		return []*ir.Instruction{
			ir.Build(part, "= load atomic", narrow, ",", address, "acquire", alignment),
			ir.Build(in.Result, "=", extend, narrow, part, "to", register),
		}
	}
	part := m.Temporary()
	return []*ir.Instruction{
		ir.Build(part, "= trunc", arguments[1], "to", narrow),
		ir.Build("store atomic", narrow, part, ",", address, "release", alignment),
	}
}
