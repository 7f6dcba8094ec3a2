// Join writes one file to another with its launches' chevrons joined.
package main

import (
	"log"
	"os"

	"github.com/rules-hip/rules_hip/toolchain/chevrons"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: join FROM TO")
	}
	src, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], chevrons.Join(src), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
