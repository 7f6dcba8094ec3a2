package gazelle_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/gazelle/report"
)

// A bad file is named, and the rest of the project gets its targets.
func TestBadFiles(t *testing.T) {
	s := newScratch(t, "", files{
		"good.cu":      "int main() {}\n",
		"binary.cu":    "\x7fELF\x02\x01\x01\x00",
		"deep.cu":      strings.Repeat("#if 1\n", 2000),
		"huge.cu":      "",
		"recursive.cu": "#include \"self.h\"\n",
		"self.h":       "#include \"self.h\"\n#include \"self.h\"\n",
		"wide.cpp":     "\xff\xfe\n\x00",
		"größe.cpp":    "",
		"odd:name.cu":  "",
		"external/x.h": "",
	})
	require.NoError(t, os.Truncate(filepath.Join(s.dir, "huge.cu"), 1<<30))
	for link, target := range map[string]string{"loop.cu": "loop.cu", "dangling.cu": "nowhere", "folder.cu": ".", "up": "..", "bazel-project.c": "."} {
		require.NoError(t, os.Symlink(target, filepath.Join(s.dir, link)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(s.dir, "pipe.cu"), 0o644))
	output := s.run(t)
	for _, want := range []string{
		"binary.cu:1: set aside //:binary: the file is binary",
		"dangling.cu:1: set aside //:dangling: the file cannot be read: no such file",
		"deep.cu:1: set aside //:deep: conditionals nest more than 1000 deep",
		"folder.cu:1: set aside //:folder: it is not a regular file",
		"größe.cpp:1: set aside //:gr__e: the path is not ASCII",
		"huge.cu:1: set aside //:huge: the file has 1024 MB, and the limit is 128 MB",
		"loop.cu:1: set aside //:loop: the file cannot be read: too many levels of symbolic links",
		"pipe.cu:1: set aside //:pipe: it is not a regular file",
		"self.h:1: set aside //:recursive: includes nest more than 200 deep",
		"wide.cpp:1: set aside //:wide: the file is saved in UTF-16",
		`up: warning: the symbolic link makes a loop`,
		`odd:name.cu: warning: no label can name it`,
		`external: note: Bazel keeps this name`,
	} {
		assert.Contains(t, output, want)
	}
	assert.NotContains(t, output, "bazel-project")
	assert.Contains(t, s.buildFiles(t)[buildFile], "hip_binary(\n    name = \"good\",\n    srcs = [\"good.cu\"],\n)")
}

func TestAFailedRunWritesNoBuildFile(t *testing.T) {
	sources := files{"a/a.cu": "", "z/z.cu": "\n#include <cudnn.h>\n"}
	for name, test := range map[string]struct {
		before files
		args   []string
		want   string
	}{
		"malformed directive": {files{"z/" + buildFile: "# gazelle:hip_compat on\n"}, nil, "z/BUILD.bazel: # gazelle:hip_compat on: want one of"},
		"strict":              {files{}, []string{"-hip_strict"}, "z/z.cu:2: set aside //z:z"},
		"unwritable report":   {files{}, []string{"-hip_report=missing/report.json"}, "missing/report.json"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, "", sources.with(test.before))
			output, err := s.try(test.args...)
			require.Error(t, err)
			assert.Contains(t, output, test.want)
			assert.Equal(t, test.before, s.buildFiles(t))
		})
	}
}

func TestReportFile(t *testing.T) {
	s := newScratch(t, "", files{"a/a.cu": "#ifdef FAST_GPU\n#endif\n#error stop\n"})
	s.run(t, "-hip_report=report.json")
	got, err := report.Read(filepath.Join(s.dir, "report.json"))
	require.NoError(t, err)
	assert.Equal(t, report.Report{
		SetAside: []report.SetAside{{Target: "//a:a", File: "a/a.cu", Line: 3, Reason: "#error stop", Source: "a/a.cu"}},
		Targets:  []report.Target{{Label: "//a:a", Kind: report.Library, Sources: []string{"a/a.cu"}}},
		Skipped:  []report.Skipped{},
		Vendored: []string{},
		Switches: []report.Switch{{Macro: "FAST_GPU", File: "a/a.cu", Line: 1}},
		Notes:    []string{},
	}, got)
}
