// Package record is the format of hip_build.json: what a project's own build does, as tools/import learned it.
// docs/project-builds.md describes it for users.
//
// Paths use slashes and are relative to the record's folder, which is ".". A path in the build's own folder is as it
// would be had the user built there. No path is absolute.
package record

const (
	// Name is the file's name.
	Name = "hip_build.json"
	// Format is the version that this release writes, and the newest that it reads.
	Format = 1
	// Root stands for the record's folder where the build put its absolute path in some text.
	Root = "${ROOT}"
)

// Record is the whole file.
type Record struct {
	Format int `json:"format"`
	// Arguments are the project's own options, but for those that name folders of one machine.
	Arguments []string `json:"arguments,omitempty"`
	// Digest is of the content of BuildFiles.
	Digest     string   `json:"digest"`
	BuildFiles []string `json:"build_files,omitempty"`
	Builds     []Build  `json:"builds"`
	// Unasked are the folders with a build of their own that could not be asked. No build speaks for them.
	Unasked []string `json:"unasked,omitempty"`
	Targets []Target `json:"targets"`
	Tests   []Test   `json:"tests,omitempty"`
	Files   []File   `json:"files,omitempty"`
	// Unbuilt are the sources that lie beside those of Targets and are in none. Any other there is new.
	Unbuilt []string `json:"unbuilt,omitempty"`
}

// The build systems.
const (
	CMake           = "cmake"
	Make            = "make"
	CompileCommands = "compile_commands"
)

// Build is one build that was asked. It speaks for every source under Dir.
type Build struct {
	Dir    string `json:"dir"`
	System string `json:"system"`
	// SwitchedOn are the options for CUDA and for tests that were off by default.
	SwitchedOn []string `json:"switched_on,omitempty"`
	// Gaps say what the build does that the record lacks.
	Gaps []string `json:"gaps,omitempty"`
}

// The kinds of target.
const (
	Program = "program"
	Static  = "static"
	Shared  = "shared"
	// Module is a shared library that is loaded by its file's name, such as Python's.
	Module = "module"
	// DeviceCode is a file of PTX or the like, which a program loads.
	DeviceCode = "device_code"
	// Objects are compiled once and linked whole by several targets.
	Objects = "objects"
)

// Target is something that the build makes.
type Target struct {
	// Dir is the folder whose build file describes it, and in which Name is unique.
	Dir  string `json:"dir"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// File is where the build leaves it. Objects have none.
	File     string    `json:"file,omitempty"`
	Compiles []Compile `json:"compiles,omitempty"`
	// Links are the IDs of targets. For a static library, they are those that must follow it in a link.
	Links []string `json:"links,omitempty"`
	// Whole tells that every object of a static library is linked.
	Whole bool `json:"whole,omitempty"`
	// Libraries are CUDA's and installed ones, by the names that -l takes.
	Libraries []string `json:"libraries,omitempty"`
	// Prebuilt are the project's own archives, objects and shared libraries that no source makes.
	Prebuilt     []string `json:"prebuilt,omitempty"`
	LinkedByNVCC bool     `json:"linked_by_nvcc,omitempty"`
	LinkFlags    []string `json:"link_flags,omitempty"`
}

// ID returns what other entries call the target.
func (t *Target) ID() string { return t.Dir + ":" + t.Name }

// The languages.
const (
	CUDA     = "cuda"
	CXX      = "c++"
	C        = "c"
	Assembly = "assembly"
)

// Compile is sources that are compiled alike.
type Compile struct {
	Language string   `json:"language"`
	ByNVCC   bool     `json:"by_nvcc,omitempty"`
	Sources  []string `json:"sources"`
	Options
	// Installed has, for each include folder outside the project, a header or a folder that is in it.
	Installed []string `json:"installed,omitempty"`
}

// Options are a compiler's flags.
type Options struct {
	Defines        []string `json:"defines,omitempty"`
	QuoteIncludes  []string `json:"quote_includes,omitempty"`
	Includes       []string `json:"includes,omitempty"`
	SystemIncludes []string `json:"system_includes,omitempty"`
	// ForcedIncludes are paths, or else names to find on the include path.
	ForcedIncludes []string `json:"forced_includes,omitempty"`
	// Flags are the others, as the compiler got them, but with each value joined to its flag.
	Flags []string `json:"flags,omitempty"`
}

// Test is a command that tests the project. It runs a Program with Args, or else a Script.
type Test struct {
	Dir        string   `json:"dir"`
	Name       string   `json:"name"`
	WorkingDir string   `json:"working_dir"`
	Program    string   `json:"program,omitempty"`
	Args       []string `json:"args,omitempty"`
	// Script has shell commands, each of which starts in WorkingDir and must succeed. It Uses targets.
	Script []string          `json:"script,omitempty"`
	Uses   []string          `json:"uses,omitempty"`
	Env    map[string]string `json:"env,omitempty"`
	// Files are the paths of those of the record's Files that it may open.
	Files    []string `json:"files,omitempty"`
	WillFail bool     `json:"will_fail,omitempty"`
	// One of PassPatterns must match the output, whatever the exit status, and none of FailPatterns may.
	PassPatterns []string `json:"pass_patterns,omitempty"`
	FailPatterns []string `json:"fail_patterns,omitempty"`
	Disabled     bool     `json:"disabled,omitempty"`
}

// File is a file that the build writes, and that a target or a test reads.
type File struct {
	Path string `json:"path"`
	// CopyOf is the project's file that has the same content. Otherwise that is Lines, joined by line feeds.
	CopyOf string   `json:"copy_of,omitempty"`
	Lines  []string `json:"lines,omitempty"`
}
