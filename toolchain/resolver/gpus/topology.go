package gpus

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// topologyNodes is where Linux's amdkfd driver describes each CPU and GPU.
const topologyNodes = "sys/devices/virtual/kfd/kfd/topology/nodes"

// readTopology lists the GPUs of the machine whose root is system. Nodes are relative to it.
func readTopology(system fs.FS) ([]GPU, error) {
	entries, err := fs.ReadDir(system, topologyNodes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Or(cmp.Compare(len(a.Name()), len(b.Name())), cmp.Compare(a.Name(), b.Name()))
	})

	var devices []GPU
	for _, entry := range entries {
		// A container sees all of its host's nodes. The runtime skips those that it was not given, which show
		// as unreadable properties or as a missing render device.
		properties := readProperties(system, path.Join(topologyNodes, entry.Name()))
		version := int(properties["gfx_target_version"])
		node := fmt.Sprintf("dev/dri/renderD%d", properties["drm_render_minor"])
		if _, err := fs.Stat(system, node); version == 0 || err != nil {
			continue
		}
		device := GPU{Index: len(devices), Arch: archName(version/10000, version/100%100, version%100), Node: node}
		if id := properties["unique_id"]; id != 0 {
			device.UUID = fmt.Sprintf("GPU-%016x", id)
		}
		devices = append(devices, device)
	}
	return devices, nil
}

func readProperties(system fs.FS, folder string) map[string]uint64 {
	text, _ := fs.ReadFile(system, path.Join(folder, "properties"))
	properties := map[string]uint64{}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) == 2 {
			properties[fields[0]], _ = strconv.ParseUint(fields[1], 10, 64)
		}
	}
	return properties
}
