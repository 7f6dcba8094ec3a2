// Package command says what one run of a compiler would do.
package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/flags"
	"github.com/rules-hip/rules_hip/toolchain/lists"
	"github.com/rules-hip/rules_hip/tools/import/record"
)

// Stage is where a command stops.
type Stage uint8

// The stages.
const (
	Link Stage = iota
	Compile
	// Combine joins objects into an object: a device link, or a partial link.
	Combine
	Archive
	DeviceCode
	Assembly
	Preprocess
	Dependencies
)

var stages = map[string]Stage{
	"-c": Compile, "-dc": Compile, "-dw": Compile, "-dlink": Combine, "-r": Combine, "-lib": Archive, "-S": Assembly, "-cuda": Assembly,
	"-ptx": DeviceCode, "-cubin": DeviceCode, "-fatbin": DeviceCode, "-optix-ir": DeviceCode, "-ltoir": DeviceCode,
	"-E": Preprocess, "-M": Dependencies, "-MM": Dependencies,
}

var languages = map[string]string{
	".cu": record.CUDA, ".c": record.C, ".cc": record.CXX, ".cpp": record.CXX, ".cxx": record.CXX, ".c++": record.CXX, ".C": record.CXX,
	".s": record.Assembly, ".S": record.Assembly, ".h": header, ".hpp": header, ".hxx": header,
	"cu": record.CUDA, "cuda": record.CUDA, "c": record.C, "c++": record.CXX, "assembler": record.Assembly, "assembler-with-cpp": record.Assembly,
	"c-header": header, "c++-header": header,
}

// header is the language of a header that is precompiled.
const header = "header"

// Input is a file or a library on a command line.
type Input struct {
	// Path is empty for a library that -l names.
	Path, Library string `json:",omitempty"`
	// Language is set for a source.
	Language string `json:",omitempty"`
	// Whole tells that all of an archive is linked.
	Whole bool `json:",omitempty"`
}

// Command is a compiler's command line. Its paths are absolute, but for those of forced includes that are to be
// found on the include path.
type Command struct {
	Stage                  Stage
	NVCC, Shared, Run      bool
	Output, DependencyFile string
	Inputs                 []Input
	Options                record.Options
	LibraryDirs            []string

	dir, language string
	cxx, whole    bool
	// pending is the linker's flag whose value comes next.
	pending string
}

// Parse reads the command that a compiler of some name was given in the folder dir.
func Parse(compiler, dir string, args []string) (Command, error) {
	c := Command{NVCC: compiler == "nvcc", cxx: strings.HasSuffix(compiler, "++"), dir: dir}
	if err := c.read(args, 0); err != nil {
		return c, err
	}
	for i, in := range c.Inputs {
		// Unlike GCC's, nvcc's -x holds for the files before it too.
		if c.NVCC && c.language != "" && (in.Language != "" || c.Stage != Link && in.Path != "") {
			c.Inputs[i].Language = c.language
		}
	}
	c.Inputs = slices.DeleteFunc(c.Inputs, func(in Input) bool { return in.Language == header })
	return c, nil
}

// maxNesting ends a response file that names itself.
const maxNesting = 8

func (c *Command) read(args []string, depth int) error {
	split := flags.SplitHost
	if c.NVCC {
		split = flags.SplitNVCC
	}
	var forwarded []string
	for _, f := range split(args) {
		switch {
		case f.Name == "-optf" || f.Name == "" && strings.HasPrefix(f.Value, "@"):
			name := c.absolute(strings.TrimPrefix(f.Value, "@"))
			text, err := os.ReadFile(name)
			if err != nil {
				return err
			} else if depth == maxNesting {
				return fmt.Errorf("%s: response files nest more than %d deep", name, maxNesting)
			}
			if err := c.read(Words(string(text)), depth+1); err != nil {
				return err
			}
		case f.Name == "-Xcompiler":
			forwarded = append(forwarded, f.Value)
		case !c.take(f):
			c.Options.Flags = append(c.Options.Flags, f.Word)
		}
	}
	for _, f := range flags.SplitHost(forwarded) {
		if f.Name == "" || !c.take(f) {
			c.Options.Flags = append(c.Options.Flags, "-Xcompiler="+strings.ReplaceAll(f.Word, ",", `\,`))
		}
	}
	return nil
}

// take tells whether the flag is one that the Command has a field for.
func (c *Command) take(f flags.Flag) bool {
	o := &c.Options
	switch f.Name {
	case "":
		c.addFile(f.Value)
	case "-l":
		c.Inputs = append(c.Inputs, Input{Library: f.Value, Whole: c.whole})
	case "-L":
		c.LibraryDirs = append(c.LibraryDirs, c.absolute(f.Value))
	case "-o":
		c.Output = c.absolute(f.Value)
	case "-MF":
		c.DependencyFile = c.absolute(f.Value)
	case "-MT", "-MQ", "-MD", "-MMD", "-MP", "-ccbin", "-odir", "-keep-dir", "-ldir", "-arbin":
	case "-x":
		c.language = languages[f.Value]
	case "-shared":
		c.Shared = true
	case "-run":
		c.Run = true
	case "-D":
		o.Defines = append(withoutMacro(o.Defines, f.Value), f.Value)
	case "-U":
		o.Defines = withoutMacro(o.Defines, f.Value)
		return false
	case "-I":
		o.Includes = lists.AppendNew(o.Includes, c.absolute(f.Value))
	case "-iquote":
		o.QuoteIncludes = lists.AppendNew(o.QuoteIncludes, c.absolute(f.Value))
	case "-isystem", "-idirafter":
		o.SystemIncludes = lists.AppendNew(o.SystemIncludes, c.absolute(f.Value))
	case "-include", "-imacros":
		if _, err := os.Stat(c.absolute(f.Value)); err == nil {
			f.Value = c.absolute(f.Value)
		}
		o.ForcedIncludes = lists.AppendNew(o.ForcedIncludes, f.Value)
	case "-Xlinker":
		return c.takeLinkers(f.Value)
	default:
		stage, ok := stages[f.Name]
		c.Stage = max(c.Stage, stage)
		return ok && f.Name != "-dc" && f.Name != "-dw"
	}
	return true
}

// The linker's flags that take a value. Bazel lays out the link, so the first have no meaning outside the build.
var (
	linkersLayout = strings.Fields("rpath rpath-link R soname h dependency-file Map")
	linkersValued = strings.Fields("z version-script dynamic-list T")
)

func (c *Command) takeLinkers(value string) bool {
	if c.pending != "" {
		value, c.pending = c.pending+"="+value, ""
	}
	switch name, operand, attached := strings.Cut(strings.TrimLeft(value, "-"), "="); {
	case !attached && (slices.Contains(linkersLayout, name) || slices.Contains(linkersValued, name)):
		c.pending = value
	case slices.Contains(linkersLayout, name):
	case name == "z":
		c.Options.Flags = append(c.Options.Flags, "-Wl,-z,"+operand)
	case slices.Contains(linkersValued, name):
		c.Options.Flags = append(c.Options.Flags, "-Wl,"+strings.TrimSuffix(value, operand)+c.absolute(operand))
	case name == "whole-archive" || name == "no-whole-archive":
		c.whole = name == "whole-archive"
	case strings.HasPrefix(value, "-l") || strings.HasPrefix(value, "-L"):
		c.take(flags.Flag{Name: value[:2], Value: value[2:]})
	case strings.HasSuffix(value, ".a"):
		c.addFile(value)
	default:
		return false
	}
	return true
}

func (c *Command) addFile(name string) {
	language := languages[filepath.Ext(name)]
	if c.language != "" && !c.NVCC {
		language = c.language
	} else if language == record.C && c.cxx {
		language = record.CXX
	}
	if name != "-" {
		name = c.absolute(name)
	}
	c.Inputs = append(c.Inputs, Input{Path: name, Language: language, Whole: c.whole})
}

func (c *Command) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(c.dir, name)
}

// Sources returns the inputs that are compiled.
func (c *Command) Sources() []Input {
	return slices.DeleteFunc(slices.Clone(c.Inputs), func(in Input) bool { return in.Language == "" })
}

func withoutMacro(defines []string, define string) []string {
	name, _, _ := strings.Cut(define, "=")
	return slices.DeleteFunc(defines, func(old string) bool { return old == name || strings.HasPrefix(old, name+"=") })
}
