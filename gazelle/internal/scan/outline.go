// Package scan reduces the bytes of a C, C++ or CUDA file to an outline: its directives, and what the code
// between them declares, defines and mentions.
//
// An outline holds every branch of every conditional, so a file is read once however many translation units
// include it. Package preprocess decides which items are live.
package scan

// Kind tells what an Item is.
type Kind uint8

// The kinds of item. Those from Code on describe code; the others are directives.
const (
	Include     Kind = iota // Name is the header, and Angled may be set.
	IncludeExpr             // Text is what follows #include, to be expanded.
	Define                  // Text is what follows the macro's Name.
	Undef                   // Name is the macro.
	If                      // Text is the condition. #ifdef and #ifndef are rewritten to use defined.
	Elif                    // Text is the condition.
	Else
	Endif
	Error // Text says why the code cannot be compiled.

	Code        // Uses are the identifiers since the previous conditional directive.
	Declaration // Name is a function, an extern variable or a Class.
	Definition  // Name is a function or a variable, and Text is the class or namespace that qualifies it.
	Path        // Name is a string literal that looks like the name of a file.
	Launch      // A kernel launch.
	Qualifier   // The code says __global__ or __device__.
	Watched     // Name is an identifier that the Scanner was asked to look for.
	Invocation  // Name may be a macro at namespace scope, and Text has it with its arguments.
	Startup     // Code may run before main: a constructor function, or one of the types, macros and functions in Uses.
)

// Flags qualify an Item.
type Flags uint16

// The flags of an item.
const (
	Angled      Flags = 1 << iota // The header is in angle brackets.
	Next                          // The directive is #include_next.
	Class                         // The declaration is the definition of a class.
	Local                         // The definition has internal linkage.
	Weak                          // The definition is inline, constant or a template: many files may hold it.
	Device                        // The definition is a device function or variable, or the launch is in one.
	Inline                        // The definition is a Weak function.
	Kernel                        // The definition is a __global__ function.
	Overridable                   // The definition is a weak symbol, which yields to any other.
)

// Item is one fact about a file.
//
// For Launch and Watched, a Text that is not empty names the macro or inline function that holds the
// item, which does no harm unless that is used.
type Item struct {
	Kind  Kind
	Flags Flags
	Line  int32
	// End is, for If, Elif and Else, the index of the item that ends the branch.
	End int32
	// Space is a hash of the namespaces and the class that a Declaration or a Definition is in.
	Space uint32
	Name  string
	Text  string
	// Signature is a hash of the types of a function's parameters, as they are spelled.
	Signature ID
	Uses      []ID
}

// Problem is a fault in a file that did not stop the scan.
type Problem struct {
	Line    int32
	Message string
}

// Outline is what a file holds. Its conditionals are balanced, whatever the file's were.
type Outline struct {
	Items []Item
	// Once is set by #pragma once.
	Once bool
	// Quirk says how the file was saved, if GCC cannot read it so: "in UTF-16" or "with a final Ctrl-Z".
	Quirk string
	// Guard is the macro of an include guard. The guard's #ifndef is then the first item.
	Guard    string
	Problems []Problem
}

// ID is the hash of an identifier. Outlines keep these in place of the text, which is most of a file.
type ID uint64

const (
	hashSeed  ID = 14695981039346656037
	hashPrime ID = 1099511628211
)

// Hash returns the ID of an identifier: its 64-bit FNV-1a hash.
func Hash(name string) ID {
	h := hashSeed
	for i := range len(name) {
		h = (h ^ ID(name[i])) * hashPrime
	}
	return h
}
