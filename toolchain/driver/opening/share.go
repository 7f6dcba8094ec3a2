package opening

import (
	"slices"
	"strings"
)

// isHeavy reports whether a header takes so long to parse that two sources repay precompiling it.
func isHeavy(header string) bool {
	folder, _, _ := strings.Cut(header, "/")
	return slices.Contains([]string{"cub", "hipcub", "rocprim", "thrust"}, folder)
}

// Shared returns the openings that are worth precompiling. Sources that agree up to a first heavy header get one
// between them, with all that they agree on. So no source starts with two.
func Shared(all []Opening) (shared []Opening) {
	all = slices.SortedFunc(slices.Values(all), slices.Compare)
	for len(all) > 0 {
		common, count := all[0], 1
		heavy := slices.IndexFunc(common, isHeavy)
		for ; heavy >= 0 && count < len(all) && all[count].StartsWith(common[:heavy+1]); count++ {
			for !all[count].StartsWith(common) {
				common = common[:len(common)-1]
			}
		}
		if all = all[count:]; count > 1 {
			shared = append(shared, common)
		}
	}
	return shared
}

// StartsWith reports whether a source with this opening may use the precompiled headers of another.
func (o Opening) StartsWith(other Opening) bool {
	return len(other) <= len(o) && slices.Equal(o[:len(other)], other)
}

// Source returns the text of a file that has this opening and nothing more.
func (o Opening) Source() string { return "#include <" + strings.Join(o, ">\n#include <") + ">\n" }
