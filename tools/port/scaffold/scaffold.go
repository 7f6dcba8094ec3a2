// Package scaffold gives a project the Bazel files that it lacks. It never changes a file that exists.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bazelbuild/buildtools/build"

	"github.com/rules-hip/rules_hip/rules"
	"github.com/rules-hip/rules_hip/tools/wholefile"
)

type setupFile struct {
	Name, Content string
	// Aliases are other names under which Bazel finds it.
	Aliases []string
	// LoadsGazelle tells that it would break a module that does not see @gazelle.
	LoadsGazelle bool
}

func files(checkout string) []setupFile {
	return []setupFile{
		{Name: "MODULE.bazel", Content: Module(checkout)},
		{Name: "BUILD.bazel", Aliases: []string{"BUILD"}, LoadsGazelle: true, Content: `load("@gazelle//:def.bzl", "gazelle")

gazelle(
    name = "gazelle",
    gazelle = "@rules_hip//gazelle:gazelle_hip",
    tags = ["manual"],
)
`},
		{Name: ".bazelrc", Content: "common --incompatible_strict_action_env\ntest --test_output=errors\n\n" + rules.Configs},
	}
}

// Module returns a MODULE.bazel that takes rules_hip from a folder.
func Module(checkout string) string {
	return fmt.Sprintf(`bazel_dep(name = "rules_hip", version = "0.1.0")
bazel_dep(name = "gazelle", version = "0.47.0")

local_path_override(
    module_name = "rules_hip",
    path = %s,
)
`, build.FormatString(&build.StringExpr{Value: filepath.ToSlash(checkout)}))
}

// Add writes the files that dir lacks, and returns the names of those it wrote and of those it found.
// If the project's own MODULE.bazel does not use rules_hip, it writes nothing.
func Add(dir, checkout string) (added, kept []string, err error) {
	seesGazelle, err := checkModule(filepath.Join(dir, "MODULE.bazel"), checkout)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files(checkout) {
		names := append([]string{file.Name}, file.Aliases...)
		found := slices.IndexFunc(names, func(name string) bool {
			info, err := os.Lstat(filepath.Join(dir, name))
			return err == nil && !info.IsDir()
		})
		if found >= 0 {
			kept = append(kept, names[found])
			continue
		}
		if file.LoadsGazelle && !seesGazelle {
			continue
		}
		if err := wholefile.Write(filepath.Join(dir, file.Name), []byte(file.Content)); err != nil {
			return added, kept, fmt.Errorf("%w. port needs to add Bazel's files to the project; run it on a copy that you can write to", err)
		}
		added = append(added, file.Name)
	}
	return added, kept, nil
}

// checkModule also tells whether the module, or the one that Add writes in its absence, is known to see @gazelle.
func checkModule(path, checkout string) (seesGazelle bool, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	module, err := build.ParseModule(path, text)
	if err != nil {
		return false, fmt.Errorf("%w. Mend that file and run port again", err)
	}
	seesGazelle = slices.ContainsFunc(module.Rules("bazel_dep"), func(call *build.Rule) bool {
		return cmp.Or(call.AttrString("repo_name"), call.AttrString("name")) == "gazelle"
	})
	// A file that this one includes may have the dependency.
	if len(module.Rules("include")) > 0 {
		return seesGazelle, nil
	}
	for _, call := range slices.Concat(module.Rules("bazel_dep"), module.Rules("module")) {
		if call.AttrString("name") == "rules_hip" {
			return seesGazelle, nil
		}
	}
	return false, fmt.Errorf("%s does not use rules_hip, and port never changes a file of yours. Add these lines to it, and run port again:\n\n%s",
		path, Module(checkout))
}
