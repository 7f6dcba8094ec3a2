// Package chosen tells a program which SDK the build that made it uses. MODULE.bazel and --repo_env decide
// that, and the program's own environment shows neither.
package chosen

import (
	"github.com/bazelbuild/rules_go/go/runfiles"

	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// searchRunfile is set by the BUILD file.
var searchRunfile string

// ByBazel tells whether Bazel built this program.
func ByBazel() bool { return searchRunfile != "" }

// SDK repeats the search behind the build's toolchain. Without Bazel, it searches as the environment says.
func SDK() (sdk.Result, error) {
	search := sdk.Search{Env: sdk.Environment()}
	if ByBazel() {
		path, err := runfiles.Rlocation(searchRunfile)
		if err != nil {
			return sdk.Result{}, err
		}
		if search, err = sdk.ReadSearch(path); err != nil {
			return sdk.Result{}, err
		}
	}
	return search.Run(new(watch.Log)), nil
}
