package main

import (
	"fmt"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/nvcc"
)

func renderClaims() string {
	defaults := nvcc.Default()
	return fmt.Sprintf("#define RULES_HIP_DEFAULT_CUDA_ARCH %d\n#define RULES_HIP_DEFAULT_CUDA_VERSION %d\n", defaults.Arch, defaults.Version)
}

// renderMacros defines the macros by which a program recognises nvcc.
func renderMacros() string {
	var out strings.Builder
	out.WriteString("#include <rules_hip/config.h>\n\n")
	for _, m := range nvcc.Macros {
		var conditions []string
		if m.Claim != "" {
			conditions = append(conditions, m.Claim)
		}
		if m.DeviceOnly {
			conditions = append(conditions, "defined(__HIP_DEVICE_COMPILE__)")
		}
		line := fmt.Sprintf("#define %s %s\n", m.Name, m.Value)
		if conditions != nil {
			line = "#if " + strings.Join(conditions, " && ") + "\n" + line + "#endif\n"
		}
		out.WriteString(line)
	}
	return out.String()
}
