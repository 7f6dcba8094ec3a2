package scan

import (
	"bytes"
	"regexp"

	"github.com/rules-hip/rules_hip/toolchain/clex"
)

// ptxInstruction matches what only PTX has: an opcode with a dotted suffix, a register declaration, or one of
// the two bare opcodes. The assembly of x86 and of AMD GPUs has none of these.
var ptxInstruction = regexp.MustCompile(`(^|[\s;{]|\\[nt])([a-z][a-z0-9]*\.[a-z][a-z0-9]+|\.reg\s|(trap|exit)\s*;)`)

// maxAsmHead is how much of an asm statement is read to tell its language.
const maxAsmHead = 512

// isPTX tells whether the asm statement whose keyword ends at pos is PTX.
func isPTX(src []byte, pos int) bool {
	src = src[:min(len(src), pos+maxAsmHead)]
	var template []byte
	for pos = clex.SkipBlanks(src, pos); pos < len(src) && !bytes.ContainsAny(src[pos:pos+1], ":);"); pos = clex.SkipBlanks(src, pos) {
		if src[pos] == '"' {
			end, _ := clex.SkipQuoted(src, pos)
			template = append(template, bytes.Trim(src[pos:end], `"`)...)
			pos = end
		} else {
			pos++
		}
	}
	return ptxInstruction.Match(template)
}
