package gpus

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// NVIDIA is a machine's NVIDIA GPUs, as the CUDA runtime will see them.
type NVIDIA struct{ Host Host }

// tool returns the driver's own nvidia-smi, or "" if no driver is loaded.
func (n NVIDIA) tool() string {
	for control, tools := range map[string][]string{
		"dev/nvidiactl": {"usr/bin/nvidia-smi", "usr/local/nvidia/bin/nvidia-smi", "run/current-system/sw/bin/nvidia-smi"},
		"dev/dxg":       {"usr/lib/wsl/lib/nvidia-smi"},
	} {
		if _, err := os.Stat(n.Host.path(control)); err != nil {
			continue
		}
		for _, tool := range tools {
			if path, err := exec.LookPath(n.Host.path(tool)); err == nil {
				return path
			}
		}
	}
	return ""
}

// CheckDriver says why this process cannot use the GPU driver, and what to do, or returns nil.
func (n NVIDIA) CheckDriver() *Fault {
	if n.tool() != "" {
		return nil
	}
	return &Fault{
		What: "NVIDIA's driver cannot be used: /dev/nvidiactl or nvidia-smi is missing.",
		Fix:  "If this machine has an NVIDIA GPU, install the driver. Start a container with --gpus=all.",
	}
}

// All lists the devices, hidden ones too.
func (n NVIDIA) All() ([]GPU, error) {
	tool := n.tool()
	if tool == "" {
		return nil, nil
	}
	output, err := exec.Command(tool, "--query-gpu=uuid,compute_cap", "--format=csv,noheader").Output()
	// The program fails when there is no device.
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(string(output)))
	reader.TrimLeadingSpace, reader.FieldsPerRecord = true, 2
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("reading what %s says: %w", tool, err)
	}
	// The files are only locked, so any pairing serves that every process makes alike.
	nodes, err := filepath.Glob(n.Host.path("dev/nvidia[0-9]*"))
	devices := make([]GPU, len(rows))
	for i, row := range rows {
		devices[i] = GPU{Index: i, UUID: row[0], Arch: "sm_" + strings.ReplaceAll(row[1], ".", "")}
		if len(nodes) >= len(rows) {
			devices[i].Node = nodes[i]
		}
	}
	return devices, err
}

// Visible returns the devices that the user's variable leaves, in the order that it gives.
func (n NVIDIA) Visible(devices []GPU) []GPU { return n.Host.pickBy(devices, cudaVariable) }

// VisibilitySettings returns, as NAME=VALUE, the variable by which the user hides devices.
func (n NVIDIA) VisibilitySettings() []string {
	return slices.DeleteFunc(n.Host.VisibilitySettings(), func(setting string) bool { return !strings.HasPrefix(setting, cudaVariable) })
}

// Pin returns environ changed so that a program sees these devices and no others. It names them by UUID, since
// the runtime and nvidia-smi may count them in different orders.
func (NVIDIA) Pin(environ []string, devices []GPU) []string {
	names := make([]string, len(devices))
	for i, device := range devices {
		names[i] = device.UUID
	}
	return append(unhide(environ), cudaVariable+"="+cmp.Or(strings.Join(names, ","), "-1"))
}
