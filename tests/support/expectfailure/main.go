// Command expectfailure succeeds if the program $EXPECT_FAILURE_OF fails, with output that matches
// $EXPECT_FAILURE_WITH.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
)

func main() {
	log.SetFlags(0)
	pattern := regexp.MustCompile(os.Getenv("EXPECT_FAILURE_WITH"))
	output, err := exec.Command("./"+os.Getenv("EXPECT_FAILURE_OF"), os.Args[1:]...).CombinedOutput()
	fmt.Print(string(output))

	var exit *exec.ExitError
	switch {
	case err == nil:
		log.Fatal("the program passed, but it should have failed")
	case !errors.As(err, &exit):
		log.Fatalf("the program did not start: %v", err)
	case !pattern.Match(output):
		log.Fatalf("the program failed, but its output does not match %q", pattern)
	}
}
