package gazelle_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withLibrary returns a project that uses one part of a library in a folder.
func withLibrary(folder string) files {
	return files{
		"app/main.cu":             "#include <z/z.h>\nint main() { return z(); }\n",
		folder + "/include/z/z.h": "int z();\n",
		folder + "/src/z.c":       "#include <z/z.h>\nint z() { return 0; }\n",
		folder + "/src/unused.c":  "#include <missing.h>\n",
		folder + "/tests/z.c":     "#include <z/z.h>\nint main() { return z(); }\n",
	}
}

const (
	vendoredNote = "other people's code"
	// theirs is not formatted as Gazelle would.
	theirs = "load('//tools:defs.bzl', 'their_test')\ntheir_test(name='t', srcs=['z.c'])\n"
)

func TestOtherPeoplesCodeGetsOnlyWhatIsNeeded(t *testing.T) {
	for name, test := range map[string]struct {
		folder string
		marks  files
		// isIgnored tells that it ends up in .bazelignore.
		isIgnored bool
	}{
		"in third_party":         {"third_party/z", nil, false},
		"by its name":            {"src/zlib-1.3", nil, false},
		"by its licence":         {"libs/z", files{"LICENSE": "ours", "libs/z/COPYING": "theirs"}, false},
		"by a directive":         {"libs/z", files{buildFile: "# gazelle:hip_vendored libs/z\n"}, false},
		"a submodule":            {"libs/z", files{"libs/z/.git": "gitdir: elsewhere"}, false},
		"one from an archive":    {"libs/z", files{".gitmodules": "[submodule \"z\"]\n\tpath = libs/z\n"}, false},
		"one with BUILD files":   {"libs/z", files{"libs/z/.git": "", "libs/z/tests/" + buildFile: theirs}, true},
		"a copy with them":       {"extern/z", files{"extern/z/tests/" + buildFile: theirs}, true},
		"a Bazel module":         {"libs/z", files{"libs/z/MODULE.bazel": "", "libs/z/" + buildFile: "cc_library(name='z', deps=['//src'])"}, true},
		"a module within a copy": {"deps/z", files{"deps/z/tests/WORKSPACE": "", "deps/z/tests/" + buildFile: theirs}, true},
	} {
		t.Run(name, func(t *testing.T) {
			before := withLibrary(test.folder).with(test.marks).with(files{".bazelignore": "# Mine.\nscratch"})
			s := newScratch(t, "", before)
			s.expect(t, expectation{report: []string{vendoredNote}})
			var all strings.Builder
			for name, content := range s.buildFiles(t) {
				if old, existed := before[name]; existed && name != buildFile {
					assert.Equal(t, old, content)
				} else {
					all.WriteString(content)
					assert.False(t, strings.HasPrefix(name, test.folder) && (test.isIgnored || before["libs/z/.git"] != ""), "%s is written", name)
				}
			}
			assert.Regexp(t, `"(z/src/)?z\.c"`, all.String())
			assert.NotRegexp(t, "unused|hip_test", all.String())
			ignore := s.read(t, ".bazelignore")
			assert.True(t, strings.HasPrefix(ignore, before[".bazelignore"]))
			assert.Equal(t, test.isIgnored, strings.HasSuffix(ignore, "\n"+test.folder+"\n"), ignore)
		})
	}
}

func TestRulesThatTheUserWroteForOtherPeoplesCodeAreUsed(t *testing.T) {
	const mine = "cc_library(name='z', srcs=['src/z.c'], hdrs=glob(['include/**']), includes=['include'], defines=['FAST'])\n"
	s := newScratch(t, "", withLibrary("third_party/z").with(files{"third_party/z/" + buildFile: mine}))
	s.expect(t, expectation{rules{"app": {`deps = ["//third_party/z"]`}}, []string{vendoredNote}})
	assert.Equal(t, mine, s.read(t, "third_party/z/"+buildFile))
	assert.Len(t, s.buildFiles(t), 2)
	assert.NoFileExists(t, s.path(".bazelignore"))
}

func TestAFolderCanBeClaimedForTheProject(t *testing.T) {
	s := newScratch(t, "", withLibrary("libs/z").with(files{"libs/z/MODULE.bazel": "", "libs/z/" + buildFile: "exports_files([])\n"}))
	s.run(t)
	require.Contains(t, s.read(t, ".bazelignore"), "libs/z")

	files{buildFile: "# gazelle:hip_vendored !libs/z\n"}.write(t, s.dir)
	assert.Contains(t, s.run(t), "run Gazelle again")
	assert.Empty(t, s.read(t, ".bazelignore"))
	s.expect(t, expectation{rules{"libs/z/tests": {"hip_test("}}, []string{"set aside //libs/z/src:unused"}})
}

func TestAnotherLanguageStillUpdatesOtherPeoplesCode(t *testing.T) {
	s := newScratch(t, besideOthers, files{
		buildFile:                    "# gazelle:prefix example.com/m\n",
		"third_party/z/z.go":         "package z\n",
		"third_party/z/" + buildFile: "go_library(name = \"z\", importpath = \"example.com/m/third_party/z\")\n",
	})
	s.run(t)
	assert.Contains(t, s.read(t, "third_party/z/"+buildFile), `srcs = ["z.go"]`)
}
