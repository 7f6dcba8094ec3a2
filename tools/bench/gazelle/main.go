// Command gazelle times a whole Gazelle run over a generated project against grep -rc over the same files, and
// then over a project ten times the size. It does the same for thousands of folders that define the same names.
//
//	./bazelw run //tools/bench/gazelle [-- -peer=GAZELLE_CC_BINARY]
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

var (
	gazelle = flag.String("gazelle", "", "the Gazelle binary to measure")
	peer    = flag.String("peer", "", "a Gazelle binary with gazelle_cc, to run on the same files under C++ names")
	files   = flag.Int("files", 4000, "the number of files in the smaller project")
	runs    = flag.Int("runs", 5, "the number of runs, of which the best counts")
)

// cost is the best of some runs. CPU time is steadier than wall time on a busy machine.
type cost struct {
	wall, cpu time.Duration
	megabytes int64
}

func (c cost) String() string {
	return fmt.Sprintf("%7.3f s wall %7.3f s CPU %5d MB", c.wall.Seconds(), c.cpu.Seconds(), c.megabytes)
}

func (c cost) over(base cost) string {
	return fmt.Sprintf("%.1f× wall, %.1f× CPU", c.wall.Seconds()/base.wall.Seconds(), c.cpu.Seconds()/base.cpu.Seconds())
}

func main() {
	flag.Parse()
	if *files < 2*layers || *runs < 1 {
		log.Fatalf("want at least %d files and one run", 2*layers)
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	small, err := measureProject(*gazelle, modules(*files, ".cuh", ".cu"))
	if err != nil {
		return err
	}
	followed, err := measureProject(*gazelle, recorded(*files))
	if err != nil {
		return err
	}
	fmt.Println("following a record takes", followed.over(small))
	large, err := measureProject(*gazelle, modules(10**files, ".cuh", ".cu"))
	if err != nil {
		return err
	}
	fmt.Println("ten times the size takes", large.over(small))
	for _, sharesHeader := range [...]bool{true, false} {
		few, err := measureProject(*gazelle, samples(500, sharesHeader))
		if err != nil {
			return err
		}
		many, err := measureProject(*gazelle, samples(2000, sharesHeader))
		if err != nil {
			return err
		}
		fmt.Println("four times the folders take", many.over(few))
	}
	if *peer == "" {
		return nil
	}
	theirs, err := measureProject(*peer, modules(*files, ".h", ".cc"))
	if err == nil {
		fmt.Println("the peer takes", theirs.over(small))
	}
	return err
}

func measureProject(binary string, p project) (cost, error) {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return cost{}, err
	}
	root, err := os.MkdirTemp("", "gazelle_bench")
	if err != nil {
		return cost{}, err
	}
	defer os.RemoveAll(root)
	size, err := p.save(root)
	if err != nil {
		return cost{}, err
	}
	grep, err := measure(root, "grep", "-rc", "#include", ".")
	if err != nil {
		return cost{}, err
	}
	c, err := measure(root, binary, "-repo_root="+root)
	if err == nil {
		fmt.Printf("%s, %.0f MB\n  %-12s %v\n  %-12s %v  (%s)\n", p.title, float64(size)/1e6, "grep -rc", grep, filepath.Base(binary), c, c.over(grep))
	}
	return c, err
}

// measure runs a command in a project, each time with no BUILD file there.
func measure(root, program string, args ...string) (cost, error) {
	best := cost{wall: time.Hour, cpu: time.Hour}
	for range *runs {
		if err := removeBuildFiles(root); err != nil {
			return best, err
		}
		command := exec.Command(program, args...)
		command.Dir = root
		command.Env = append(os.Environ(), "BUILD_WORKSPACE_DIRECTORY="+root)
		start := time.Now()
		// The output has to go to a pipe: grep stops at the first match if it writes to /dev/null.
		if output, err := command.CombinedOutput(); err != nil {
			return best, fmt.Errorf("%s: %w\n%s", program, err, output)
		}
		state := command.ProcessState
		best.wall, best.cpu = min(best.wall, time.Since(start)), min(best.cpu, state.UserTime()+state.SystemTime())
		best.megabytes = max(best.megabytes, state.SysUsage().(*syscall.Rusage).Maxrss>>10)
	}
	return best, nil
}

func removeBuildFiles(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "BUILD.bazel" {
			return os.Remove(path)
		}
		return err
	})
}
