package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// counts describes the machine code of one kernel.
type counts struct {
	// instructions are those of one trip round the loop if the kernel has matrix instructions, and else all
	// but the padding.
	instructions, matrix int
	registers, spills    int
}

// An instruction is one line of a listing.
type instruction struct {
	opcode string
	// next has the indices of those that can follow it.
	next []int
}

func (in instruction) isPadding() bool { return in.opcode == "s_nop" || in.opcode == "s_code_end" }

func (in instruction) isMatrix() bool {
	return strings.HasPrefix(in.opcode, "v_mfma") || strings.HasPrefix(in.opcode, "v_wmma")
}

var (
	kernelLabel = regexp.MustCompile(`(?m)^<([a-z]\w+)>:$`)
	usage       = regexp.MustCompile(`(?s)\.symbol: +(\w+)\.kd.*?\.vgpr_count: +(\d+)\s+\.vgpr_spill_count: +(\d+)`)
)

// countKernels adds those of a code object, with the LLVM whose programs are in `tools`.
func countKernels(tools, object string, kernels map[string]counts) error {
	listing, err := exec.Command(filepath.Join(tools, "llvm-objdump"), "-d", "--symbolize-operands", "--no-leading-addr", object).Output()
	if err != nil {
		return fmt.Errorf("disassembling %s: %w", object, err)
	}
	notes, err := exec.Command(filepath.Join(tools, "llvm-readelf"), "--notes", object).Output()
	if err != nil {
		return fmt.Errorf("reading the notes of %s: %w", object, err)
	}
	bodies := kernelLabel.Split(string(listing), -1)[1:]
	for i, label := range kernelLabel.FindAllStringSubmatch(string(listing), -1) {
		code := parse(bodies[i])
		c := counts{instructions: len(slices.DeleteFunc(slices.Clone(code), instruction.isPadding))}
		if slices.ContainsFunc(code, instruction.isMatrix) {
			c.instructions, c.matrix = trip(code)
		}
		kernels[label[1]] = c
	}
	for _, match := range usage.FindAllStringSubmatch(string(notes), -1) {
		c := kernels[match[1]]
		c.registers, _ = strconv.Atoi(match[2]) // The pattern has checked both.
		c.spills, _ = strconv.Atoi(match[3])
		kernels[match[1]] = c
	}
	return nil
}

func parse(body string) (code []instruction) {
	labels, branches := map[string]int{}, map[int]string{}
	for line := range strings.Lines(body) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0 || words[0] == "...":
			continue
		case strings.HasSuffix(words[0], ":"):
			labels[strings.Trim(words[0], "<>:")] = len(code)
			continue
		case strings.Contains(words[0], "branch"):
			branches[len(code)] = words[1]
		}
		in := instruction{opcode: words[0]}
		if in.opcode != "s_branch" && in.opcode != "s_endpgm" {
			in.next = []int{len(code) + 1}
		}
		code = append(code, in)
	}
	for at, label := range branches {
		code[at].next = append(code[at].next, labels[label])
	}
	return code
}

// trip measures the shortest way round a loop that takes in every matrix instruction.
func trip(code []instruction) (length, matrix int) {
	first := slices.IndexFunc(code, instruction.isMatrix)
	seen := map[int]bool{first: true}
	for at := first; ; {
		next, distance := nearest(code, at, func(i int) bool { return code[i].isMatrix() && !seen[i] })
		if next < 0 {
			_, distance = nearest(code, at, func(i int) bool { return i == first })
			return length + distance, len(seen)
		}
		at, length, seen[next] = next, length+distance, true
	}
}

// nearest returns the first wanted instruction that can follow one, or -1.
func nearest(code []instruction, from int, wanted func(int) bool) (found, distance int) {
	distances := map[int]int{from: 0}
	for work := []int{from}; len(work) > 0; work = work[1:] {
		for _, next := range code[work[0]].next {
			if _, known := distances[next]; wanted(next) {
				return next, distances[work[0]] + 1
			} else if !known {
				distances[next], work = distances[work[0]]+1, append(work, next)
			}
		}
	}
	return -1, 0
}
