package sdktest

import (
	"fmt"
	"maps"
	"testing"

	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// Nodes is the folder of the driver's topology.
const Nodes = "sys/devices/virtual/kfd/kfd/topology/nodes"

// The driver's numbers for some architectures.
const (
	GFX90a  = 90010
	GFX942  = 90402
	GFX1036 = 100306
	GFX1100 = 110000
)

// Machine makes up the files of a Linux machine with one CPU and these GPUs. GPU i has the unique ID 0xa0+i.
func Machine(versions ...int) Tree {
	tree := Tree{"dev/kfd": "", Nodes + "/0/properties": "cpu_cores_count 16\ngfx_target_version 0\ndrm_render_minor 0\n"}
	for i, version := range versions {
		tree[fmt.Sprintf("dev/dri/renderD%d", 128+i)] = ""
		tree[fmt.Sprintf("%s/%d/properties", Nodes, i+1)] = fmt.Sprintf(
			"cpu_cores_count 0\nsimd_count 440\ngfx_target_version %d\ndrm_render_minor %d\nunique_id %d\n", version, 128+i, 0xa0+i)
	}
	return tree
}

// Host writes a machine's files and returns it as seen with only these variables set.
func (tree Tree) Host(t testing.TB, variables map[string]string) gpus.Host {
	t.Helper()
	env := map[string]string{gpus.SystemVariable: tree.Write(t)}
	maps.Copy(env, variables)
	return gpus.Host{LookupEnv: func(name string) (string, bool) {
		value, set := env[name]
		return value, set
	}}
}
