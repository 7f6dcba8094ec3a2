package import_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/tests/e2e/workspace"
)

// installOffset builds a library in a prefix of its own. Like many that users build, it has no soname.
func installOffset(t *testing.T) (prefix string) {
	t.Helper()
	p := project{dir: t.TempDir()}
	p.write(t, files{
		"include/offset.h": "int offset();\n", "lib/offset.cc": "int offset() { return 1000; }\n",
		"lib/offset.pc": "Name: offset\nDescription: a number\nVersion: 1\nCflags: -I@DIR@/include\nLibs: -L@DIR@/lib -loffset\n",
	})
	output, err := exec.Command("c++", "-shared", "-fPIC", p.dir+"/lib/offset.cc", "-o", p.dir+"/lib/liboffset.so").CombinedOutput()
	require.NoError(t, err, string(output))
	return p.dir
}

func TestPort(t *testing.T) {
	w := workspace.Empty(t)
	w.Copy(t, "testdata/project", ".")
	w.Env = []string{
		"RULES_HIP_SYSTEM_ROOT=/nonexistent", "PKG_CONFIG_PATH=" + installOffset(t) + "/lib",
		"PATH=" + workspace.Provide(t, "python") + "/bin:" + os.Getenv("PATH"),
	}

	result := w.Tool(t, os.Getenv("PORT"), ".", "SCALE=2")
	require.Zero(t, result.ExitCode, result.Output())
	assert.Contains(t, result.Stdout, "as the project's own build describes them")
	assert.Contains(t, result.Stdout, "8 found, 8 ran, 8 passed; 8 on the CPU device")

	t.Run("the tests can fail", func(t *testing.T) {
		w.Write(t, "tests/expected.txt", "$sum is 0\n")
		w.Write(t, "module/imports.py", "print('wrong')\n")
		w.Write(t, "cmake_modern/apps/row.txt", "4 3 2 1\n")
		output := w.Fail(t, "test", "--config=cpu", "//:check", "//module:imports", "//cmake_modern:single", "//cmake_modern:twice").Output()
		assert.Contains(t, output, "4 fail locally")
	})
}
