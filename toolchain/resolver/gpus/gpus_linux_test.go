package gpus_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/sdktest"
)

type env = map[string]string

var mixed = sdktest.Machine(sdktest.GFX90a, sdktest.GFX1036, sdktest.GFX942, sdktest.GFX1100)

func TestAll(t *testing.T) {
	wsl := sdktest.Tree{"dev/dxg": "", "opt/rocm/llvm/bin/amdgpu-arch": "#!/bin/sh\necho sm_89; echo gfx1151:xnack-\n"}
	tests := map[string]struct {
		machine sdktest.Tree
		env     env
		want    string
	}{
		"no driver":                     {sdktest.Tree{}, nil, "no usable GPU"},
		"only a CPU":                    {sdktest.Machine(), nil, "no usable GPU"},
		"mixed":                         {mixed, nil, "GPU 0 (gfx90a), GPU 1 (gfx1036), GPU 2 (gfx942), GPU 3 (gfx1100)"},
		"a container with some devices": {mixed.Without("dev/dri/renderD128", sdktest.Nodes+"/3/"), nil, "GPU 0 (gfx1036), GPU 1 (gfx1100)"},
		"a container with none":         {mixed.Without("dev"), nil, "no usable GPU"},
		"an override":                   {sdktest.Machine(sdktest.GFX1036), env{gpus.OverrideVariable: "10.3.0"}, "GPU 0 (gfx1030)"},
		"WSL":                           {wsl, nil, "GPU 0 (gfx1151)"},
		"WSL with no device":            {sdktest.Join(wsl, sdktest.Tree{"opt/rocm/llvm/bin/amdgpu-arch": "#!/bin/sh\nexit 1\n"}), nil, "no usable GPU"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			devices, err := test.machine.Host(t, test.env).All()
			require.NoError(t, err)
			assert.Equal(t, test.want, gpus.Describe(devices))
		})
	}
}

func TestNodesAreInNumericOrder(t *testing.T) {
	versions := append(slices.Repeat([]int{sdktest.GFX942}, 10), sdktest.GFX90a)
	devices, err := sdktest.Machine(versions...).Host(t, nil).All()
	require.NoError(t, err)
	assert.Equal(t, "GPU 10 (gfx90a)", devices[10].String())
}

func TestAMalformedOverride(t *testing.T) {
	_, err := mixed.Host(t, env{gpus.OverrideVariable: "gfx1030"}).All()
	assert.ErrorContains(t, err, "Write three numbers")
}

func TestVisible(t *testing.T) {
	tests := map[string]struct {
		env  env
		want []int
	}{
		"all":                       {nil, []int{0, 1, 2, 3}},
		"reordered":                 {env{"ROCR_VISIBLE_DEVICES": "3, 0"}, []int{3, 0}},
		"HIP's indexes into ROCR's": {env{"ROCR_VISIBLE_DEVICES": "1,3", "HIP_VISIBLE_DEVICES": "1"}, []int{3}},
		"CUDA's as a fallback":      {env{"CUDA_VISIBLE_DEVICES": "2"}, []int{2}},
		"HIP's before CUDA's":       {env{"HIP_VISIBLE_DEVICES": "0", "CUDA_VISIBLE_DEVICES": "2"}, []int{0}},
		"a UUID":                    {env{"ROCR_VISIBLE_DEVICES": "GPU-00000000000000A2,0"}, []int{2, 0}},
		"an ambiguous UUID":         {env{"ROCR_VISIBLE_DEVICES": "GPU-0000"}, nil},
		"an empty list":             {env{"CUDA_VISIBLE_DEVICES": ""}, nil},
		"none":                      {env{"HIP_VISIBLE_DEVICES": "-1"}, nil},
		"up to a bad entry":         {env{"HIP_VISIBLE_DEVICES": "1,9,2"}, []int{1}},
		"up to a repeat":            {env{"ROCR_VISIBLE_DEVICES": "1,1,2"}, []int{1}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			host := mixed.Host(t, test.env)
			devices, err := host.All()
			require.NoError(t, err)
			var indexes []int
			for _, device := range host.Visible(devices) {
				indexes = append(indexes, device.Index)
			}
			assert.Equal(t, test.want, indexes)
		})
	}
}

func TestPin(t *testing.T) {
	environ := []string{"HIP_VISIBLE_DEVICES=1", "A=b", "ROCR_VISIBLE_DEVICES=1,3", "CUDA_VISIBLE_DEVICES=0"}
	assert.Equal(t, []string{"A=b", "ROCR_VISIBLE_DEVICES=3,1"}, gpus.Host{}.Pin(environ, []gpus.GPU{{Index: 3}, {Index: 1}}))
	assert.Equal(t, []string{"A=b", "ROCR_VISIBLE_DEVICES=-1"}, gpus.Host{}.Pin(environ, nil))
}

func TestCheckDriver(t *testing.T) {
	assert.Nil(t, mixed.Host(t, nil).CheckDriver())
	for fix, machine := range map[string]sdktest.Tree{
		"--device=/dev/kfd":      mixed.Without("dev"),
		"load the amdgpu driver": {},
		"dmesg":                  {"dev/kfd/in-the-way": ""},
	} {
		fault := machine.Host(t, nil).CheckDriver()
		require.NotNil(t, fault)
		assert.Contains(t, fault.What, "dev/kfd")
		assert.Contains(t, fault.Fix, fix)
	}
}
