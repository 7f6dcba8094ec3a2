package repository_test

import (
	"testing"

	"github.com/bazelbuild/buildtools/build"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/repository"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

type tree = sdktest.Tree

// planned is a plan with its BUILD file parsed.
type planned struct {
	repository.Plan
	build *build.File
	log   watch.Log
}

func planSearch(t *testing.T, search sdk.Search) planned {
	t.Helper()
	var p planned
	p.Plan = repository.New(search.Run(&p.log), &p.log)
	var err error
	p.build, err = build.ParseBuild("BUILD.bazel", []byte(p.Files["BUILD.bazel"]))
	require.NoError(t, err)
	return p
}

func (p planned) rule(name string) *build.Rule { return p.build.RuleNamed(name) }

// globbed returns the patterns of an attribute that is a glob.
func (p planned) globbed(name, attribute string) []string {
	if call, ok := p.rule(name).Attr(attribute).(*build.CallExpr); ok {
		return build.Strings(call.List[0])
	}
	return nil
}
