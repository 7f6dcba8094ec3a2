// Command build times rules_hip beside CMake and Ninja, on the same sources with the same clang.
//
//	./bazelw run //tools/bench/build
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rules-hip/rules_hip/tools/bazelcli"
)

// builder is a build system that has been set up in a project.
type builder interface {
	// clean forgets every output. It is not timed.
	clean() error
	build(target string, archs []string) error
	// background returns the processor time so far of what works for it without being our child.
	background() (time.Duration, error)
}

type scenario struct {
	name, target string
	archs        []string
	// prepare is not timed.
	prepare func(b builder, dir string) error
}

var bothWaves = []string{"gfx90a", "gfx1100"}

func scenarios(files, heavyFiles int) []scenario {
	clean := func(b builder, _ string) error { return b.clean() }
	nothing := func(builder, string) error { return nil }
	edit := func(_ builder, dir string) error { return writeKernel(dir, "small", 0, 1000) }
	return []scenario{
		{fmt.Sprintf("%d small files, clean", files), "small", bothWaves, clean},
		{"No change", "small", bothWaves, nothing},
		{"One file edited", "small", bothWaves, edit},
		{"gfx942 added", "small", append(bothWaves, "gfx942"), nothing},
		{fmt.Sprintf("%d hipCUB files, clean", heavyFiles), "cub", bothWaves, clean},
		{fmt.Sprintf("%d Thrust files, clean", heavyFiles), "thrust", bothWaves, clean},
	}
}

func main() {
	log.SetFlags(0)
	files := flag.Int("files", 48, "how many small kernel files")
	heavyFiles := flag.Int("heavy_files", 6, "how many files that use hipCUB, and how many that use Thrust")
	jobs := flag.Int("jobs", 2, "how many actions at once")
	only := flag.String("only", "", "a comma-separated choice of small, cub, thrust and shuffles")
	flag.Parse()
	if err := run(*files, *heavyFiles, *jobs, *only); err != nil {
		log.Fatal(err)
	}
}

func run(files, heavyFiles, jobs int, only string) (err error) {
	checkout, err := bazelcli.CallerWorkspace()
	if err != nil {
		return err
	}
	top, err := os.MkdirTemp("", "rules_hip_bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(top)
	ourDir, peerDir := filepath.Join(top, "bazel"), filepath.Join(top, "cmake")
	if err := errors.Join(writeSources(ourDir, files, heavyFiles), writeSources(peerDir, files, heavyFiles)); err != nil {
		return err
	}

	ours, err := newBazel(ourDir, checkout, jobs)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ours.close()) }()
	peer, err := newCMake(peerDir, checkout, ours, jobs)
	if err != nil {
		return err
	}

	fmt.Println("Each figure is wall time, and then processor time.\n\n| Build | CMake and Ninja | rules_hip | Times faster |\n|---|---|---|---|")
	isChosen := func(target string) bool { return only == "" || slices.Contains(strings.Split(only, ","), target) }
	for _, s := range scenarios(files, heavyFiles) {
		if !isChosen(s.target) {
			continue
		}
		theirs, err := measure(s, peer, peerDir)
		if err != nil {
			return err
		}
		own, err := measure(s, ours, ourDir)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f s, %.2f s | %.2f s, %.2f s | %.2f, %.2f |\n", s.name,
			theirs.wall, theirs.processor, own.wall, own.processor, theirs.wall/own.wall, theirs.processor/own.processor)
	}
	if isChosen("shuffles") {
		return compareDevices(ours, ourDir)
	}
	return nil
}

// A cost is in seconds. Processor time is the steadier on a busy machine.
type cost struct{ wall, processor float64 }

func measure(s scenario, b builder, dir string) (cost, error) {
	if err := s.prepare(b, dir); err != nil {
		return cost{}, err
	}
	before, errBefore := processorTime(b)
	start := time.Now()
	err := b.build(s.target, s.archs)
	wall := time.Since(start)
	after, errAfter := processorTime(b)
	return cost{wall.Seconds(), (after - before).Seconds()}, errors.Join(errBefore, err, errAfter)
}

func processorTime(b builder) (time.Duration, error) {
	children, errChildren := timeOfProcess("self")
	others, errOthers := b.background()
	return children + others, errors.Join(errChildren, errOthers)
}

// timeOfProcess returns what a process of Linux and its finished children have used.
func timeOfProcess(id string) (total time.Duration, err error) {
	stat, err := os.ReadFile("/proc/" + id + "/stat")
	if err != nil {
		return 0, err
	}
	const tick, firstTime = 10 * time.Millisecond, 11
	_, afterName, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(afterName)[firstTime:][:4] {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return 0, err
		}
		total += time.Duration(ticks) * tick
	}
	return total, nil
}
