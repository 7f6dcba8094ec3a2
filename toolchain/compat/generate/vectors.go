package main

import (
	"fmt"
	"strings"
)

// renderVectorNames returns the two headers between which float4 and its kin name HIP's classes, and not CUDA's structs.
func renderVectorNames() map[string]string {
	var begin, end strings.Builder
	for _, element := range strings.Fields("char uchar short ushort int uint long ulong longlong ulonglong float double") {
		for size := 1; size <= 4; size++ {
			for _, prefix := range []string{"", "make_"} {
				name := fmt.Sprint(prefix, element, size)
				fmt.Fprintf(&begin, "#define %s __hip_%[1]s\n", name)
				fmt.Fprintf(&end, "#undef %s\n", name)
			}
		}
	}
	return map[string]string{
		generatedPath("hip_vectors_begin"): "// " + notice + "\n" + begin.String(),
		generatedPath("hip_vectors_end"):   "// " + notice + "\n" + end.String(),
	}
}
