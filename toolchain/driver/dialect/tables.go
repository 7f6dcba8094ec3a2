package dialect

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// Under nvcc the host can read a const variable of the device. Clang leaves the host's copy undefined, yet the runtime
// needs that very variable to find the device's. So a second one takes the values, and gives them to the first in
// the IR. That takes one run of clang, and serves plain declarations. values.go has the slow way for the rest.

const valuesSuffix = "_rules_hip_values"

func copyTables(e *editor) {
	if e.onDevice {
		return
	}
	words := e.spaceWords()
	e.hasVariables = e.hasVariables || slices.ContainsFunc(words, e.isOnVariable)
	for _, name := range e.tables(words) {
		end := name.StatementEnd()
		if following := end.Next().Next(); !strings.Contains(oneLine(following, following.StatementEnd()), valuesSuffix) {
			e.after(end, fmt.Sprintf("; static const __attribute__((used)) ::rules_hip::HostValues<decltype(%s)> %[1]s%s(%[1]s)",
				name.Text(), valuesSuffix))
		}
	}
}

// exportTables lets cudaMemcpyFromSymbol and its kin find a const __device__ variable. Clang hides that from the
// runtime, unless it is said to be __constant__, which on an AMD GPU is the same memory.
func exportTables(e *editor) {
	if !e.onDevice || !e.mentions("Symbol") {
		return
	}
	for _, name := range e.tables(e.spaceWords()) {
		if !e.declares(name, "__constant__") && !e.declares(name, "constant") && !e.declares(name, "*") {
			e.before(name.StatementStart().AfterTemplateHeads(), "__attribute__((constant)) ")
		}
	}
}

// tables returns the names of the device's const variables.
func (e *editor) tables(spaceWords []syntax.Token) (names []syntax.Token) {
	for _, t := range spaceWords {
		names = append(names, e.constVariables(t.StatementStart())...)
	}
	return names
}

// spaceWords returns the words that put a declaration of a namespace on the device.
func (p *project) spaceWords() (words []syntax.Token) {
	for _, file := range p.files {
		file.Code.AtNamespaceScope(func(t syntax.Token) {
			if (p.expandsTo(t, "__constant__") || p.expandsTo(t, "__device__")) && t.Outermost() == t {
				words = append(words, t)
			}
		})
	}
	return words
}

// isOnVariable tells whether an attribute is a variable's, and not a function's or a lambda's.
func (p *project) isOnVariable(attribute syntax.Token) bool {
	t := attribute.StatementStart().AfterTemplateHeads()
	for t.Valid() && !t.Is("operator", "=", "{", "[", ";") && (!t.Is("(") || p.takesArguments(t.Prev())) {
		t = t.Skip()
	}
	if t.Is("(") {
		return t.Next().Is("*", "&", "-") || t.Next().IsNumber()
	}
	return !t.Is("operator") && t.Start() > attribute.Start()
}

// constVariables returns the names that a declaration defines with a value, if it has const and is of no function.
func (e *editor) constVariables(start syntax.Token) (names []syntax.Token) {
	isConst := false
	for t := start; t.Valid() && !t.Is(";"); t = t.Skip() {
		isConst = isConst || e.expandsTo(t, "const") || e.expandsTo(t, "constexpr")
		switch {
		case t.Is("template", "operator", "using", "typedef", "namespace", "{", "=") || e.expandsTo(t, "__managed__"):
			return nil
		case t.Is("(") && !e.takesArguments(t.Prev()):
			return nil
		case t.Is("<"):
			t = t.ClosingAngle()
		case t.IsWord() && t.AfterBounds().Is("=", "{") && !t.Prev().Is("::", "struct", "class", "union", "enum") && isConst:
			names = append(names, t)
			if t = t.DeclaratorEnd(); !t.Next().Is(",", ";") {
				return nil
			}
		}
	}
	return names
}

// The groups are the name, what stands before the type, the type with the value, and the rest.
var globalLine = regexp.MustCompile(`^@("[^"]*"|\S+) = (.*?\b(?:constant|global) )(.*?)((?:, (?:section "[^"]*"|comdat[^,]*|align \d+|no_sanitize\w+|![\w.]+ !\d+))*(?: #\d+)?)$`)

// Function addresses are left out of a copy, since the host has none of the device's functions.
var functionAddress = regexp.MustCompile(`ptr @[^."]|ptr @"[^?]|ptr @"\?[^?]`)

// fillFromCopies returns the host pass's IR with the values that copyTables has saved, and the symbols of the const
// variables that have no copy.
func fillFromCopies(module string) (filled string, left []string) {
	lines := strings.Split(module, "\n")
	values := map[string]string{}
	undefined := map[int][]string{}
	for i, line := range lines {
		if !strings.HasPrefix(line, "@") || !strings.Contains(line, valuesSuffix) && !strings.Contains(line, " undef") {
			continue
		}
		parts := globalLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		name, isCopy := strings.CutSuffix(sourceName(parts[1]), valuesSuffix)
		switch isConstant := strings.HasSuffix(parts[2], "constant "); {
		case isCopy && isConstant:
			if values[name] = ""; !functionAddress.MatchString(parts[3]) {
				values[name] = parts[3]
			}
			lines[i] = "@" + parts[1] + " = " + parts[2] + "i8 0"
		case isConstant && strings.HasSuffix(parts[3], " undef"):
			undefined[i] = parts
		}
	}
	for name, value := range values {
		// A variable with C's linkage has no namespace in its symbol.
		if short := name[strings.LastIndex(name, ":")+1:]; values[short] == "" {
			values["C:"+short] = value
		}
	}
	for i, parts := range undefined {
		value, isCopied := values[sourceName(parts[1])]
		if !isCopied {
			value, isCopied = values["C:"+parts[1]]
		}
		if !isCopied {
			left = append(left, parts[1])
		} else if value != "" {
			lines[i] = "@" + parts[1] + " = " + parts[2] + value + parts[4]
		}
	}
	slices.Sort(left)
	return strings.Join(lines, "\n"), left
}

var mangledPart = regexp.MustCompile(`^[NL]*(\d+)`)

// sourceName returns a variable's namespaces and name, with a colon between each two, from its symbol.
func sourceName(symbol string) string {
	var parts []string
	if microsoft, ok := strings.CutPrefix(symbol, `"?`); ok {
		qualified, _, _ := strings.Cut(microsoft, "@@")
		for part := range strings.SplitSeq(qualified, "@") {
			parts = append([]string{part}, parts...)
		}
		return strings.Join(parts, ":")
	}
	rest, ok := strings.CutPrefix(symbol, "_Z")
	if !ok {
		return symbol
	}
	for match := mangledPart.FindStringSubmatch(rest); match != nil; match = mangledPart.FindStringSubmatch(rest) {
		length, _ := strconv.Atoi(match[1])
		rest = rest[len(match[0]):]
		length = min(length, len(rest))
		parts, rest = append(parts, rest[:length]), rest[length:]
	}
	return strings.Join(parts, ":")
}
