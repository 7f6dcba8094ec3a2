package opening

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

var folders = []Folder{{Path: ".", OnlyQuoted: true}, {Path: "sdk", OfToolchain: true}, {Path: "lib"}}

func read(source string) Opening {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"src/a.cu":      source,
		"src/once.h":    "#pragma once\n#include <vector>\n",
		"src/guarded.h": "#ifndef SRC_GUARDED_H_\n#define SRC_GUARDED_H_\n#include <map>\n#endif  // SRC_GUARDED_H_",
		"src/setting.h": "#ifndef CUB_STDERR\n#define CUB_STDERR\n#endif\n",
		"src/open.h":    "#include <set>\n",
		"src/circle.h":  "#include <list>\n#include \"circle.h\"\n",
		"lib/code.h":    "#include <array>\nint x;\n#include <deque>\n",
		"lib/shadow.h":  "int y;\n",
		"sdk/shadow.h":  "int z;\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Read(files, folders, "src/a.cu")
}

func TestRead(t *testing.T) {
	cases := map[string]string{
		"\ufeff/* A\nnote. */ # include <a> // Why.\r\n\n#include\"b\"": "a b",
		"#include <a>\nint x;\n#include <b>":                            "a",
		"#include <a>\n#define N 1\n#include <b>":                       "a",
		"#include <a>\n#if X\n#include <b>\n#endif":                     "a",
		"#include <a>\n#include NAME\n#include <b>":                     "a",
		"#include <a>\n// \\\n#include <b>\n#include <c>":               "a c",
		"#include \"once.h\"\n#include \"src/once.h\"\n#include <a>":    "vector a",
		"#include \"guarded.h\"\n#include \"guarded.h\"\n#include <a>":  "map a",
		"#include \"open.h\"\n#include \"open.h\"\n#include <a>":        "set",
		"#include \"setting.h\"\n#include <a>":                          "",
		"#include \"circle.h\"\n#include <a>":                           "list",
		"#include <code.h>\n#include <a>":                               "array",
		"#include <shadow.h>\n#include <once.h>":                        "shadow.h once.h",
		"#include <a>\n#include <mma.h>\n#include <b>":                  "a",
		"#include <rules_hip/native_begin.h>\n#include <a>":             "",
	}
	for source, want := range cases {
		assert.Equal(t, want, strings.Join(read(source), " "), source)
	}
}

func TestShared(t *testing.T) {
	cases := map[string]string{
		"cub/a":                                 "",
		"vector map, vector map":                "",
		"vector cub/a, map cub/a":               "",
		"cub/a x y, cub/a x z":                  "cub/a x",
		"cub/a x, cub/a, cub/a x":               "cub/a",
		"cub/a, thrust/b, x, cub/a, thrust/b y": "cub/a, thrust/b",
	}
	for sources, want := range cases {
		var all []Opening
		for source := range strings.SplitSeq(sources, ",") {
			all = append(all, strings.Fields(source))
		}
		var got []string
		for _, shared := range Shared(all) {
			got = append(got, strings.Join(shared, " "))
		}
		assert.Equal(t, want, strings.Join(got, ", "), sources)
	}
}

func FuzzAnOpeningIsItsOwnSources(f *testing.F) {
	f.Add("#include <a>\n#include \"guarded.h\"\n#include <code.h>")
	f.Fuzz(func(t *testing.T, source string) {
		if first := read(source); first != nil {
			assert.True(t, first.StartsWith(read(first.Source())))
		}
	})
}
