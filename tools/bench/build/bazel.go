package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

const buildFile = `load("@rules_hip//rules:defs.bzl", "hip_library")

hip_library(name = "small", srcs = glob(["small/*.hip"]))

hip_library(name = "cub", srcs = glob(["cub/*.hip"]), deps = ["@rules_hip//rocm:hipcub"])

hip_library(name = "shuffles", srcs = glob(["shuffles/*.hip"]))

hip_library(name = "thrust", srcs = glob(["thrust/*.hip"]), deps = ["@rules_hip//cuda:thrust"])
`

type bazel struct {
	bazelcli.Bazel
	jobs   int
	server string // Its process.
	flags  []string
}

// newBazel leaves a server running that has fetched the repositories.
func newBazel(dir, checkout string, jobs int) (*bazel, error) {
	module := fmt.Sprintf("bazel_dep(name = \"rules_hip\")\nlocal_path_override(module_name = \"rules_hip\", path = %q)\n", checkout)
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "MODULE.bazel"), []byte(module), 0o644),
		os.WriteFile(filepath.Join(dir, "BUILD.bazel"), []byte(buildFile), 0o644),
	); err != nil {
		return nil, err
	}
	b := &bazel{Bazel: bazelcli.Bazel{Dir: dir}, jobs: jobs}
	if _, err := b.Run("build", "--nobuild", "//:all"); err != nil {
		return nil, err
	}
	server, err := b.Run("info", "server_pid")
	b.server = strings.TrimSpace(server)
	return b, err
}

func (b *bazel) background() (time.Duration, error) { return timeOfProcess(b.server) }

func (b *bazel) clean() error {
	_, err := b.Run("clean")
	return err
}

func (b *bazel) build(target string, archs []string) error {
	_, err := b.Run(append([]string{
		"build", "//:" + target, "--compilation_mode=opt", "--disk_cache=", "--remote_cache=",
		fmt.Sprint("--jobs=", b.jobs), "--@rules_hip//rules:archs=" + strings.Join(archs, ","),
	}, b.flags...)...)
	return err
}

func (b *bazel) close() error {
	_, err := b.Run("clean", "--expunge")
	return err
}
