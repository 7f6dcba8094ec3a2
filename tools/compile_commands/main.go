// Command compile_commands writes compile_commands.json, for clangd and its like, into the workspace's root.
//
//	bazel run @rules_hip//tools/compile_commands [-- PATTERN... BAZEL FLAG...]
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("compile_commands: ")
	if err := run(bazelcli.SplitArguments(os.Args[1:])); err != nil {
		log.Fatal(err)
	}
}

func run(patterns, flags []string) error {
	dir, err := bazelcli.CallerWorkspace()
	if err != nil {
		return err
	}
	if len(patterns) == 0 {
		patterns = []string{"//..."}
	}
	// Another clang cannot read our precompiled headers.
	flags = append(flags, "--@rules_hip//rules:pch=false")
	bazel := bazelcli.Bazel{Dir: dir}

	log.Print("building generated sources and headers")
	if _, err := bazel.Run(slices.Concat([]string{"build", "--keep_going", "--output_groups=compilation_prerequisites_INTERNAL_"}, flags, patterns)...); err != nil {
		log.Printf("some could not be built, so an editor may miss them: %v", err)
	}
	query := fmt.Sprintf(`mnemonic("HipHostCompile|CppCompile", "%s")`, strings.Join(patterns, `" + "`))
	actions, err := bazel.Run(slices.Concat([]string{"aquery", query, "--output=jsonproto", "--noinclude_artifacts", "--include_param_files"}, flags)...)
	if err != nil {
		return err
	}
	execRoot, err := bazel.Run("info", "execution_root")
	if err != nil {
		return err
	}
	commands, err := convert([]byte(actions), dir, strings.TrimSpace(execRoot))
	if err != nil {
		return err
	}

	text, err := json.MarshalIndent(commands, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, "compile_commands.json")
	if err := os.WriteFile(path, append(text, '\n'), 0o666); err != nil {
		return err
	}
	log.Printf("wrote %d commands to %s", len(commands), path)
	return nil
}
