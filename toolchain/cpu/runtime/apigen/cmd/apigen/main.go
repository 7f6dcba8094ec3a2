// Command apigen writes one source file of the CPU device's libraries from an SDK's headers.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/cpu/runtime/apigen"
)

var (
	kind     = flag.String("kind", "", "what to write: stubs, names or per_thread from headers, or data from a library and its symbols")
	typeName = flag.String("type", "", "the functions' result type, or the enum")
	handler  = flag.String("handler", "", "for stubs: the function that they call")
	out      = flag.String("out", "", "the file to write")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintf(os.Stderr, "apigen: %v\n", err)
		os.Exit(1)
	}
}

func writeData(path string, symbols []string) error {
	library, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data, err := apigen.Data(bytes.NewReader(library), symbols)
	if err != nil {
		return fmt.Errorf("in %s: %w", path, err)
	}
	return os.WriteFile(*out, data, 0o644)
}

func run(paths []string) error {
	if *kind == "data" {
		return writeData(paths[0], paths[1:])
	}
	var headers strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(&headers, "%s\n", text)
	}
	source, err := generate(headers.String())
	if err != nil {
		return fmt.Errorf("in %v: %w", paths, err)
	}
	return os.WriteFile(*out, []byte(source), 0o644)
}

func generate(header string) (string, error) {
	switch *kind {
	case "stubs":
		return apigen.Stubs(header, *typeName, *handler)
	case "names":
		return apigen.Names(header, *typeName)
	case "per_thread":
		return apigen.PerThread(header, *typeName)
	}
	return "", fmt.Errorf("unknown -kind %q", *kind)
}
