package search

import (
	"regexp"
	"slices"
	"sync"

	"github.com/rules-hip/rules_hip/gazelle/internal/scan"
	"github.com/rules-hip/rules_hip/toolchain/catalog/libraries"
	"github.com/rules-hip/rules_hip/toolchain/catalog/names"
)

// libraryOfFunction has the functions that a program can call without including their library's own header.
var libraryOfFunction = sync.OnceValue(func() map[scan.ID]string {
	found := map[scan.ID]string{}
	for _, library := range libraries.Get().CUDA {
		if library.Functions == "" {
			continue
		}
		pattern := regexp.MustCompile(library.Functions)
		for _, name := range names.All() {
			if name.Table == library.Name && pattern.MatchString(name.CUDA) {
				found[scan.Hash(name.CUDA)] = library.Name
			}
		}
	}
	return found
})

// declaresMore tells whether the headers of a CUDA library declare the functions of another.
func declaresMore(library libraries.CUDA) bool {
	return slices.ContainsFunc(libraries.Get().CUDA, func(other libraries.CUDA) bool {
		return other.Functions != "" && slices.Contains(other.Deps, library.Name)
	})
}

// CalledLibraries returns the labels that code needs beyond those of the headers with the trait DeclaresMore.
func (f *Finder) CalledLibraries(code []*scan.Item) (labels []string) {
	for _, it := range code {
		for _, id := range it.Uses {
			if library, called := libraryOfFunction()[id]; called {
				labels = append(labels, f.env.Repository()+"//cuda:"+library)
			}
		}
	}
	return labels
}
