package gazelle_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func everything(string) bool { return true }

func TestAFailedWriteIsAnErrorAndLosesNothing(t *testing.T) {
	for name, content := range map[string]files{
		"an old file":                treeCase(t, "interrupted_write"),
		"a new one":                  {"a/a.cu": ""},
		"one with a filegroup alone": {"a/" + buildFile: "", "a/a_test.cu": `int main() { open("../b/in.txt"); }`, "b/b.h": `#include "c/c.h"`, "c/c.h": `#include "b/b.h"`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, "", content)
			before := readFiles(t, s.dir, everything)
			command := exec.Command("sh", "-c", `ulimit -f 0 && exec "$@"`, "-", s.binary, "-repo_root="+s.dir)
			command.Dir, command.Env = s.dir, append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+s.dir)
			output, err := command.CombinedOutput()
			require.Error(t, err)
			assert.Contains(t, string(output), "so it is left as it was")
			assert.Equal(t, before, readFiles(t, s.dir, everything))
		})
	}
}

func TestAnInterruptedRunLeavesWholeFiles(t *testing.T) {
	content := files{}
	for i := range 200 {
		content[fmt.Sprintf("p%d/a.cu", i)], content[fmt.Sprintf("p%d/%s", i, buildFile)] = "", "# Written by hand.\n"
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, os.Kill} {
		s := newScratch(t, "", content)
		command := exec.Command(s.binary, "-repo_root="+s.dir, "-print0")
		command.Dir, command.Env = s.dir, append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+s.dir)
		written, err := command.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, command.Start())
		_, err = written.Read(make([]byte, 1))
		require.NoError(t, err)
		require.NoError(t, command.Process.Signal(signal))
		finished := command.Wait() == nil

		for name, text := range readFiles(t, s.dir, everything) {
			if path.Base(name) == buildFile {
				assert.Contains(t, text, "# Written by hand.")
				assert.True(t, text == content[name] && !finished || strings.HasSuffix(text, ")\n"), text)
			}
			assert.True(t, signal == os.Kill || path.Ext(name) != ".tmp", name)
		}
	}
}

func TestOtherModesWriteNothing(t *testing.T) {
	content := withLibrary("libs/z").with(files{"libs/z/WORKSPACE": "", "libs/z/" + buildFile: theirs})
	for _, mode := range []string{"-mode=diff", "-mode=print"} {
		s := newScratch(t, "", content)
		before := readFiles(t, s.dir, everything)
		output, _ := s.try(mode)
		assert.Contains(t, output, "hip_binary(")
		assert.NotContains(t, output, "their_test")
		assert.Equal(t, before, readFiles(t, s.dir, everything))
	}
}
