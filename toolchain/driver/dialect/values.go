package dialect

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/driver/clang"
	"github.com/rules-hip/rules_hip/toolchain/driver/dialect/syntax"
)

// A const variable of the device has no copy if it is a template, or if only the preprocessor shows its declaration.
// Where host code uses one, the preprocessed file is compiled again with that variable on the host, for its values.

// FillTables returns the IR that a host pass's job wrote, with the values of the device's const variables.
func (s *Source) FillTables(module string, job clang.Job, scratch string) (string, error) {
	module, symbols := fillFromCopies(module)
	if len(symbols) == 0 || s.current == nil {
		return module, nil
	}
	onDevice, used := usesOf(module)
	symbols = slices.DeleteFunc(symbols, func(symbol string) bool { return !onDevice["@"+symbol] || !used["@"+symbol] })
	if len(symbols) == 0 {
		return module, nil
	}
	onHost, err := compileOnHost(symbols, job, filepath.Join(scratch, "values"))
	unmoved, _ := usesOf(onHost)
	for _, symbol := range symbols {
		switch {
		case err != nil:
		case unmoved["@"+symbol]:
			err = fmt.Errorf("%s could not be made a variable of the host", symbol)
		default:
			module, err = takeValue(module, onHost, symbol)
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s: host code uses const variables of the device (%s), whose values cannot be had there. "+
			"Read them with cudaMemcpyFromSymbol.\n%w", job[len(job)-1], strings.Join(symbols, ", "), err)
	}
	return module, nil
}

var (
	globalName   = regexp.MustCompile(`@("[^"]*"|[\w.$]+)`)
	registration = regexp.MustCompile(`@__hipRegisterVar\(|^@"?\.offloading\.`)
	// The runtime and the linker read nothing at the address that they are given.
	onlyNames = regexp.MustCompile(`@"?\S*(?:cuda|hip)\w*Symbol[^\s(]*\(|^@llvm\.`)
)

// usesOf returns the variables that are the device's, and those that host code uses. An empty object of the host's
// has no value either.
func usesOf(module string) (onDevice, used map[string]bool) {
	onDevice, used = map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(module) {
		set := used
		switch {
		case !strings.Contains(line[1:], "@"):
			continue
		case registration.MatchString(line):
			set = onDevice
		case onlyNames.MatchString(line):
			continue
		}
		for _, name := range globalName.FindAllString(line[1:], -1) {
			set[name] = true
		}
	}
	return onDevice, used
}

// compileOnHost returns the IR of a job's source, in which the variables of some symbols are the host's.
func compileOnHost(symbols []string, job clang.Job, path string) (string, error) {
	read := func(result clang.Result, err error) ([]byte, error) {
		if err != nil {
			return nil, err
		} else if result.Failed {
			return nil, errors.New(result.Messages)
		}
		return os.ReadFile(path)
	}
	text, err := read(job.Preprocess("rules_hip/prelude.h", path))
	if err == nil {
		text, err = read(job.Translate(string(moveToHost(text, symbols)), path))
	}
	return string(text), err
}

func moveToHost(preprocessed []byte, symbols []string) []byte {
	isWanted := func(name string) bool {
		return slices.ContainsFunc(symbols, func(symbol string) bool {
			return symbol == name || strings.Contains(symbol, strconv.Itoa(len(name))+name) || strings.Contains(symbol, name+"@")
		})
	}
	var edits []Edit
	for t := range syntax.Parse("", preprocessed).Code.Onward() {
		attribute := t.Outermost().Prev()
		if !t.Is("device", "constant") || !attribute.Is("__attribute__") || !new(project).isOnVariable(attribute) {
			continue
		}
		for name := attribute.StatementStart(); name.Valid() && !name.Is(";"); name = name.Skip() {
			if name.IsWord() && isWanted(name.Text()) || name.Is("(") && name.Next().Is("*", "&") {
				edits = append(edits, Edit{t.Start(), t.End(), "used"})
			}
		}
	}
	return Apply(preprocessed, edits)
}

// definition returns the groups of globalLine for a symbol, or nil.
func definition(module, symbol string) []string {
	_, rest, _ := strings.Cut(module, "\n@"+symbol+" = ")
	rest, _, _ = strings.Cut(rest, "\n")
	return globalLine.FindStringSubmatch("@" + symbol + " = " + rest)
}

// takeValue gives a variable the value that it has in another module, and brings along the strings that it points to.
func takeValue(module, other, symbol string) (string, error) {
	to, from := definition(module, symbol), definition(other, symbol)
	if from == nil || !strings.HasSuffix(from[2], "constant ") {
		return "", fmt.Errorf("%s has no constant value on the host", symbol)
	}
	var texts string
	value := pointer.ReplaceAllStringFunc(from[3], func(address string) string {
		name := strings.TrimPrefix(address, "ptr @")
		if target := definition(other, name); target != nil && strings.Contains(target[2], "unnamed_addr constant") {
			name = `"` + strings.Trim(name, `"`) + valuesSuffix + `"`
			if definition(module+texts, name) == nil {
				texts += "\n@" + name + " = private constant " + target[3]
			}
		} else if target == nil {
			// The host has none of the device's functions.
			return "ptr null"
		}
		return "ptr @" + name
	})
	return strings.Replace(module, to[0], "@"+symbol+" = "+to[2]+value+to[4]+texts, 1), nil
}

var pointer = regexp.MustCompile(`ptr ` + globalName.String())
