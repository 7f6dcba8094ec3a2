package gazelle_test

import (
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the BUILD.out and report.txt files")

func TestGolden(t *testing.T) {
	for _, p := range projects(t) {
		t.Run(p.name, func(t *testing.T) {
			s := newScratch(t, p.name, p.input)
			report := s.run(t)
			if *update {
				p.save(t, s.buildFiles(t), report)
				return
			}
			assert.Equal(t, p.want, s.buildFiles(t))
			assert.Equal(t, p.report, report)

			// What was changed is told once.
			assert.Subset(t, strings.Split(p.report, "\n"), strings.Split(s.run(t), "\n"), "the second run")
			assert.Equal(t, p.want, s.buildFiles(t), "the second run")
		})
	}
}

func (p project) save(t *testing.T, built files, report string) {
	t.Helper()
	dir := filepath.Join("testdata", p.name)
	if checkout := os.Getenv("BUILD_WORKSPACE_DIRECTORY"); checkout != "" {
		dir = filepath.Join(checkout, "tests/e2e/gazelle", dir)
	}
	for name := range p.want {
		require.NoError(t, os.Remove(filepath.Join(dir, path.Dir(name), "BUILD.out")))
	}
	golden := files{reportFile: report}
	for name, content := range built {
		golden[path.Join(path.Dir(name), "BUILD.out")] = content
	}
	golden.write(t, dir)
}

func TestOneFolderAgreesWithAll(t *testing.T) {
	for _, p := range projects(t) {
		if p.name == besideOthers {
			continue // The other languages find only the rules that exist.
		}
		t.Run(p.name, func(t *testing.T) {
			s := newScratch(t, p.name, p.input)
			before := s.buildFiles(t)
			for _, name := range slices.Sorted(maps.Keys(p.want)) {
				s.run(t, "-r=false", path.Dir(name))
				before[name] = p.want[name]
				require.Equal(t, before, s.buildFiles(t), "after a run on %s", path.Dir(name))
			}
		})
	}
}

func TestSourcesSavedOnWindowsGiveTheSameFiles(t *testing.T) {
	for _, p := range projects(t) {
		t.Run(p.name, func(t *testing.T) {
			resaved := files{}
			for name, content := range p.input {
				if ext := path.Ext(name); strings.HasPrefix(ext, ".c") || strings.HasPrefix(ext, ".h") {
					plain := strings.ReplaceAll(strings.TrimPrefix(content, "\ufeff"), "\r\n", "\n")
					resaved[name] = "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(plain, "\n"), "\n", "\r\n")
				}
			}
			s := newScratch(t, p.name, p.input.with(resaved))
			assert.Equal(t, p.report, s.run(t))
			assert.Equal(t, p.want, s.buildFiles(t))
		})
	}
}

// Whatever a directive or a source made Gazelle write goes when they go.
func TestChangesAreUndone(t *testing.T) {
	base := files{
		buildFile:     "",
		"a.h":         "int a();\n",
		"a.cu":        "#include \"a.h\"\n#ifdef DNN\n#include <cudnn.h>\n#endif\nint a() { return 1; }\n",
		"a_test.cu":   "#include \"a.h\"\nint main() { return a(); }\n",
		"lib/other.h": "",
	}
	for name, change := range map[string]files{
		"directives":    {buildFile: "# gazelle:hip_defines DNN\n# gazelle:hip_compat native\n# gazelle:hip_cuda_arch 700\n"},
		"a new library": {"a.h": "#include <other.h>\n#include <pthread.h>\nint a();\n", "b.cu": "int b() { return 2; }\n"},
		"a cycle":       {"a.h": "#include \"lib/other.h\"\nint a();\n", "lib/other.h": "#pragma once\n#include \"a.h\"\n"},
		"data":          {"data/input.bin": ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, "", base)
			s.run(t)
			want := s.buildFiles(t)

			directives := change[buildFile]
			change.with(files{buildFile: directives + want[buildFile]}).write(t, s.dir)
			s.run(t)
			changed := strings.Replace(s.buildFiles(t)[buildFile], directives, "", 1)
			require.NotEqual(t, want, s.buildFiles(t).with(files{buildFile: changed}))

			for name := range change {
				require.NoError(t, os.Remove(filepath.Join(s.dir, name)))
			}
			base.with(files{buildFile: changed}).write(t, s.dir)
			s.run(t)
			for name, content := range s.buildFiles(t) {
				assert.Equal(t, strings.TrimSpace(want[name]), strings.TrimSpace(content), name)
			}
		})
	}
}
