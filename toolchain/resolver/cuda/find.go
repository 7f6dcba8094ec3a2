package cuda

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rules-hip/rules_hip/toolchain/catalog/bzljson"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

//go:embed variables.bzl
var variablesSource string

// Environment holds the variables that a search reads.
type Environment map[string]string

// ProcessEnvironment returns this process's.
func ProcessEnvironment() Environment {
	env := Environment{}
	for _, name := range bzljson.Table[[]string]("cuda/variables.bzl", variablesSource) {
		env[name] = os.Getenv(name)
	}
	return env
}

// Find returns the first toolkit there is. One that the user names has to work, and no other is tried.
func (env Environment) Find(log *watch.Log) (*Toolkit, error) {
	for _, variable := range []string{"CUDA_PATH", "CUDA_HOME"} {
		if root := env[variable]; root != "" {
			nvcc := filepath.Join(root, "bin", "nvcc")
			if !filepath.IsAbs(nvcc) || !log.Exists(nvcc) {
				return nil, fmt.Errorf("%s is %s, which has no bin/nvcc. Set it to the absolute path of a CUDA toolkit, or unset it", variable, root)
			}
			return Open(nvcc, log)
		}
	}
	system := cmp.Or(env[gpus.SystemVariable], "/")
	folders := append(filepath.SplitList(env["PATH"]), filepath.Join(system, "usr/local/cuda/bin"), filepath.Join(system, "opt/cuda/bin"))
	if provided := env["RULES_HIP_FALLBACK_CUDA"]; provided != "" {
		folders = append(folders, filepath.Join(provided, "bin"))
	}
	for _, folder := range folders {
		if nvcc := filepath.Join(folder, "nvcc"); filepath.IsAbs(nvcc) && log.Exists(nvcc) {
			return Open(nvcc, log)
		}
	}
	return nil, errors.New("no CUDA toolkit was found: nvcc is not on PATH, in /usr/local/cuda or in /opt/cuda. " +
		"Install one, name its root with --repo_env=CUDA_PATH=FOLDER, or use bazelw, which provides one")
}
