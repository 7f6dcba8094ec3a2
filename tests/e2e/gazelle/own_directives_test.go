package gazelle_test

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The golden projects have resolve, exclude, ignore, map_kind and keep.
func TestGazellesOwnDirectives(t *testing.T) {
	const program = "#include \"lib/a.h\"\nint main() { return a(); }\n"
	library := files{"lib/a.h": "int a();\n", "lib/a.cu": "#include \"a.h\"\nint a() { return 0; }\n", "app.cu": program}
	for name, test := range map[string]struct {
		more files
		// want has a part of each BUILD file that there is after the run.
		want files
	}{
		"resolve_regexp": {
			files{buildFile: "# gazelle:resolve_regexp hip ^acme/.*\\.h$ @acme//:headers\n", "app.cu": "#include <acme/x.h>\n" + program},
			files{buildFile: `"@acme//:headers",`, "lib/" + buildFile: `name = "a",`},
		},
		"alias_kind": {
			files{"lib/" + buildFile: "# gazelle:alias_kind my_library hip_library\nmy_library(\n    name = \"mine\",\n    hdrs = [\"a.h\"],\n)\n"},
			files{buildFile: `deps = ["//lib:mine"],`, "lib/" + buildFile: "my_library(\n    name = \"mine\",\n    srcs = [\"a.cu\"],"},
		},
		"generation_mode": {
			files{buildFile: "# gazelle:generation_mode update_only\n"},
			files{buildFile: `srcs = ["lib/a.cu"],`},
		},
		"build_file_name": {
			files{buildFile: "# gazelle:build_file_name BUILD.bazel\n", "lib/BUILD": "Type make, then wait.\n"},
			files{buildFile: `deps = ["//lib:a"],`, "lib/" + buildFile: `name = "a",`, "lib/BUILD": "Type make, then wait.\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t, "", library.with(test.more))
			assert.Empty(t, s.run(t))
			got := readFiles(t, s.dir, func(name string) bool { return strings.HasPrefix(path.Base(name), "BUILD") })
			assert.Len(t, got, len(test.want))
			for name, part := range test.want {
				assert.Contains(t, got[name], part, name)
			}
		})
	}
}
