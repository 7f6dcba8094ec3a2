// Package journal is how the stand-ins for the compilers tell what a build asked of them.
//
// A stand-in compiles nothing. It adds an entry to the journal, and writes an output that holds the entry's ID as a
// mark. The mark survives cp, mv and ar, so whoever reads a file later can tell what it stands for.
package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"github.com/rules-hip/rules_hip/tools/import/record"
)

// Entry has one of its pointers set. Paths are absolute.
type Entry struct {
	// Line is the ID of the recipe that led to it.
	Line   string  `json:",omitempty"`
	Object *Object `json:",omitempty"`
	Link   *Link   `json:",omitempty"`
	Run    *Run    `json:",omitempty"`
	Recipe *Recipe `json:",omitempty"`
}

// Object is one source, compiled.
type Object struct {
	ID, Dir, Source, Output, Language string
	NVCC                              bool
	// DeviceCode tells that the output is PTX or the like, and no object.
	DeviceCode bool
	Options    record.Options
}

// Link is a program or a shared library.
type Link struct {
	ID, Dir, Output string
	NVCC, Shared    bool
	Inputs          []Input
	Flags           []string
}

// Input is what a link was given.
type Input struct {
	// Path is empty for a library that is not in any folder of the command, and for a source.
	Path, Library string
	// Marks are the IDs of the objects that the file holds, or of the link that made it.
	Marks          []string
	Archive, Whole bool
}

// Run is a run of a linked program.
type Run struct {
	Link, Dir string
	Args, Env []string
	// Redirected tells that something feeds the program's input or reads its output.
	Redirected bool
}

// Recipe is a command that Make ran.
type Recipe struct {
	ID, Dir, Target, Command string
	Env                      []string
	Failed                   bool
}

// File is the path of a journal.
type File string

// Add appends an entry. One write to a file that is open for appending does not mix with another process's.
func (f File) Add(e Entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// Read returns the entries from a byte offset on, and the offset of the next.
func (f File) Read(offset int) (entries []Entry, end int, err error) {
	text, err := os.ReadFile(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	for line := range bytes.Lines(text[offset:]) {
		var e Entry
		err = errors.Join(err, json.Unmarshal(line, &e))
		entries = append(entries, e)
	}
	return entries, len(text), err
}

// ID returns the same text for equal values, so that work which a build repeats is known as such.
func ID(value any) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%#v", value)))
}

const markPrefix = "# rules_hip stand-in "

// ArchiveMagic starts an archive.
const ArchiveMagic = "!<arch>\n"

// Mark returns the line that stands for an entry. It is a comment to a shell.
func Mark(id string) string { return markPrefix + id + "\n" }

var markPattern = regexp.MustCompile(markPrefix + `([0-9a-f]{24})\n`)

// maxMarked is more than a file of marks can hold, and spares reading real libraries whole.
const maxMarked = 4 << 20

// Marks returns the IDs in a file, and whether it is an archive. A file that cannot be read has none.
func Marks(name string) (ids []string, archive bool) {
	file, err := os.Open(name)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxMarked))
	for _, match := range markPattern.FindAllSubmatch(text, -1) {
		ids = append(ids, string(match[1]))
	}
	return ids, bytes.HasPrefix(text, []byte(ArchiveMagic))
}
