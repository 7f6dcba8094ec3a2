package loader

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
)

// complaint matches ldd's words for an absent library, and for an absent version of one.
var complaint = regexp.MustCompile("(?m)^\\s*(\\S+) => not found|version `([^']+)' not found")

// Lacks returns the libraries and symbol versions that a library needs and the host lacks.
func Lacks(library string) []string {
	if runtime.GOOS != "linux" {
		return nil
	}
	command := exec.Command("ldd", library)
	// A program's runfiles hold the library together with its neighbours.
	command.Env = append(os.Environ(), "LC_ALL=C", "LD_LIBRARY_PATH="+filepath.Dir(library))
	// ldd's status says nothing that its output does not, and without ldd there is nothing to report.
	output, _ := command.CombinedOutput()
	var lacks []string
	for _, match := range complaint.FindAllStringSubmatch(string(output), -1) {
		lacks = append(lacks, cmp.Or(match[1], match[2]))
	}
	return lacks
}
