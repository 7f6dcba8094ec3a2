// Package loader works out which of an SDK's shared libraries the dynamic loader opens for an ELF or PE file.
package loader

import (
	"debug/elf"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/resolver/watch"
)

// systemFolder matches where the loader looks unasked. What is there, such as libc, belongs to the machine
// and not to the SDK, even if the SDK's root is /usr.
var systemFolder = regexp.MustCompile(`^(/usr)?/lib(64)?(/[^/]+-linux-gnu)?$`)

// Soname returns the name by which programs that link with the library ask for it.
func Soname(library string) (string, error) {
	object, err := read(library)
	if err != nil || object.soname != "" {
		return object.soname, err
	}
	return filepath.Base(library), nil
}

// Closure returns the libraries that the files need, directly or not, as the loader would name them. It
// leaves out those that are in the system's folders or nowhere.
func Closure(files []string, log *watch.Log) ([]string, error) {
	var found []string
	seen := map[string]bool{}
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		object, err := read(queue[0])
		if err != nil {
			return nil, err
		}
		for _, name := range object.needed {
			if seen[name] {
				continue
			}
			for _, folder := range object.folders {
				if path := filepath.Join(folder, name); !systemFolder.MatchString(folder) && log.Exists(path) {
					seen[name] = true
					found, queue = append(found, path), append(queue, path)
					break
				}
			}
		}
	}
	return found, nil
}

type object struct {
	soname string
	needed []string
	// folders are searched for the needed libraries.
	folders []string
}

func read(path string) (object, error) {
	file, err := elf.Open(path)
	if err != nil {
		return object{}, fmt.Errorf("%s is not a readable ELF file: %w", path, err)
	}
	defer file.Close()

	values := map[elf.DynTag][]string{}
	for _, tag := range []elf.DynTag{elf.DT_SONAME, elf.DT_NEEDED, elf.DT_RUNPATH, elf.DT_RPATH} {
		if values[tag], err = file.DynString(tag); err != nil {
			return object{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	result := object{soname: strings.Join(values[elf.DT_SONAME], ""), needed: values[elf.DT_NEEDED]}
	origin := filepath.Dir(path)
	expand := strings.NewReplacer("$ORIGIN", origin, "${ORIGIN}", origin)
	for _, list := range slices.Concat(values[elf.DT_RUNPATH], values[elf.DT_RPATH]) {
		for folder := range strings.SplitSeq(list, ":") {
			if folder = expand.Replace(folder); filepath.IsAbs(folder) {
				result.folders = append(result.folders, filepath.Clean(folder))
			}
		}
	}
	// Distributions strip run paths, and count on a library's neighbours being found.
	result.folders = append(result.folders, origin)
	return result, nil
}
