package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-hip/rules_hip/toolchain/catalog/arch"
	"github.com/rules-hip/rules_hip/toolchain/resolver/gpus"
)

// examineGPUs returns the architectures of the visible GPUs that can be built for.
func (r *Report) examineGPUs(host gpus.Host) []string {
	all, err := host.All()
	if err != nil {
		r.fail(fmt.Sprintf("The GPUs cannot be listed: %v.", err), "Mend that, and run the doctor again.")
		return nil
	}
	visible := host.Visible(all)
	for _, device := range all {
		r.GPUs = append(r.GPUs, GPU{device, slices.Contains(visible, device)})
	}

	if fault := host.CheckDriver(); fault != nil && len(all) > 0 {
		r.fail(fault.What, fault.Fix)
	} else if fault != nil {
		r.warn(fault.What, fault.Fix)
	}
	if len(all) > 0 && len(visible) == 0 {
		r.warn("Every GPU is hidden by "+strings.Join(host.VisibilitySettings(), " and ")+", so GPU tests are skipped.", "Unset that to use them.")
	}

	var archs []string
	for _, name := range gpus.Archs(visible) {
		if _, known := arch.Lookup(name); known {
			archs = append(archs, name)
		} else {
			r.fail(fmt.Sprintf("This release of rules_hip does not know the architecture %s.", name),
				"Update rules_hip, or hide that GPU with "+gpus.PinVariable+".")
		}
	}
	if len(archs) > 1 {
		r.warn("The GPUs are of different kinds ("+strings.Join(archs, ", ")+"), as when one is integrated. A program that is not built "+
			"for the one that it picks fails with \"invalid device function\"; a hip_test is given only those that it was built for.",
			"Keep the default archs=native, which builds for all of them, or hide the others with "+gpus.PinVariable+".")
	}
	return archs
}
