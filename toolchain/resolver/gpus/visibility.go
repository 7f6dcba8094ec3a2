package gpus

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

const (
	rocrVariable = "ROCR_VISIBLE_DEVICES"
	hipVariable  = "HIP_VISIBLE_DEVICES"
	cudaVariable = "CUDA_VISIBLE_DEVICES"
)

var visibilityVariables = []string{rocrVariable, hipVariable, cudaVariable}

// VisibilitySettings returns, as NAME=VALUE, the variables by which the user hides devices.
func (h Host) VisibilitySettings() []string {
	var settings []string
	for _, name := range visibilityVariables {
		if value, set := h.LookupEnv(name); set {
			settings = append(settings, name+"="+value)
		}
	}
	return settings
}

// Visible returns the devices that the user's variables leave, in the order that they give. The driver's
// variable picks first, and HIP's indexes into what it left.
func (h Host) Visible(devices []GPU) []GPU {
	if PinVariable == rocrVariable {
		devices = h.pickBy(devices, rocrVariable)
	}
	return h.pickBy(devices, hipVariable, cudaVariable)
}

// pickBy obeys the first of the variables that is set, even if it is empty.
func (h Host) pickBy(devices []GPU, variables ...string) []GPU {
	for _, name := range variables {
		if list, set := h.LookupEnv(name); set {
			return pick(devices, list)
		}
	}
	return devices
}

// pick stops at the first entry that names no new device, as the runtime does; so "-1" hides them all.
func pick(devices []GPU, list string) []GPU {
	var picked []GPU
	for entry := range strings.SplitSeq(list, ",") {
		index := find(devices, strings.TrimSpace(entry))
		if index < 0 || index >= len(devices) || slices.Contains(picked, devices[index]) {
			break
		}
		picked = append(picked, devices[index])
	}
	return picked
}

// find takes an index, or a UUID or enough of its start to name one device.
func find(devices []GPU, entry string) int {
	if index, err := strconv.Atoi(entry); err == nil {
		return index
	}
	entry = strings.ToUpper(entry)
	named := func(device GPU) bool { return strings.HasPrefix(strings.ToUpper(device.UUID), entry) }
	index := slices.IndexFunc(devices, named)
	if len(entry) <= len("GPU-") || slices.ContainsFunc(devices[index+1:], named) {
		return -1
	}
	return index
}

// Pin returns environ changed so that a program sees these devices and no others.
func (Host) Pin(environ []string, devices []GPU) []string {
	indexes := make([]string, len(devices))
	for i, device := range devices {
		indexes[i] = strconv.Itoa(device.Index)
	}
	return append(unhide(environ), PinVariable+"="+cmp.Or(strings.Join(indexes, ","), "-1"))
}

func unhide(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(visibilityVariables, name)
	})
}
