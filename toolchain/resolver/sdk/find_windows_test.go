package sdk_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdk"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

func TestSearch(t *testing.T) {
	const installs = `Program Files\AMD\ROCm\`
	system := sdktest.Join(
		sdktest.WindowsHIPSDK().Under(installs+"7.2"),
		sdktest.WindowsHIPSDK().Under(installs+"7.10"),
		sdktest.WindowsTheRock().Under("therock"),
		sdktest.Tree{"therock/bin/hipconfig.exe": ""},
	).Write(t)
	for name, test := range map[string]struct {
		env  map[string]string
		want string
	}{
		"the newest that is installed":      {map[string]string{}, installs + "7.10"},
		"HIP_PATH as the installer sets it": {map[string]string{"HIP_PATH": system + `\` + installs + `7.2\`}, installs + "7.2"},
		"forward slashes":                   {map[string]string{"ROCM_PATH": filepath.ToSlash(system) + "/therock"}, "therock"},
		"hipconfig on PATH":                 {map[string]string{"PATH": `C:\absent;C:\therock\bin`}, "therock"},
	} {
		t.Run(name, func(t *testing.T) {
			test.env[gpus.SystemVariable] = system
			result := sdk.Search{Env: test.env}.Run(new(watch.Log))
			require.Nil(t, result.Problem())
			assert.Equal(t, filepath.Join(system, test.want), result.SDK.Root)
			assert.Equal(t, "RCCL exists only for Linux", result.SDK.Component("rccl").NoLibrary)
		})
	}
}

func TestNothingIsInstalled(t *testing.T) {
	problem := sdk.Search{Env: map[string]string{gpus.SystemVariable: sdktest.Tree{}.Write(t)}}.Run(new(watch.Log)).Problem()
	require.NotNil(t, problem)
	assert.Contains(t, problem.What, `\Program Files\AMD\ROCm\*`)
}
