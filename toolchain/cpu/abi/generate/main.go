// Generate writes the Go side of the CPU device's ABI from its C++ headers:
//
//	go generate ./toolchain/cpu/abi/generate
package main

//go:generate go run . .. ../../compiler/abi/abi.go

import (
	"io/fs"
	"log"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: generate FOLDER_OF_HEADERS OUTPUT.go")
	}
	source, err := generate(os.DirFS(os.Args[1]))
	if err == nil {
		err = os.WriteFile(os.Args[2], source, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate(folder fs.FS) ([]byte, error) {
	names, err := fs.Glob(folder, "*.h")
	if err != nil {
		return nil, err
	}
	var headers []byte
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		headers = append(headers, text...)
	}
	return translate(string(headers))
}
