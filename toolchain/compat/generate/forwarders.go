package main

import (
	"fmt"
	"path"
	"strings"
)

// cubHeaders lists CUB's public headers that have a twin in hipCUB, without the extension.
var cubHeaders = strings.Fields(`
	block/block_adjacent_difference block/block_discontinuity block/block_exchange block/block_histogram
	block/block_load block/block_merge_sort block/block_radix_rank block/block_radix_sort block/block_raking_layout
	block/block_reduce block/block_run_length_decode block/block_scan block/block_shuffle block/block_store
	block/radix_rank_sort_operations
	device/device_adjacent_difference device/device_copy device/device_for device/device_histogram
	device/device_memcpy device/device_merge device/device_merge_sort device/device_partition
	device/device_radix_sort device/device_reduce device/device_run_length_encode device/device_scan
	device/device_segmented_radix_sort device/device_segmented_reduce device/device_segmented_sort
	device/device_select device/device_spmv device/device_transform
	grid/grid_barrier grid/grid_even_share grid/grid_mapping grid/grid_queue
	iterator/arg_index_input_iterator iterator/cache_modified_input_iterator iterator/cache_modified_output_iterator
	iterator/constant_input_iterator iterator/counting_input_iterator iterator/discard_output_iterator
	iterator/tex_obj_input_iterator iterator/transform_input_iterator
	thread/thread_load thread/thread_operators thread/thread_reduce thread/thread_scan thread/thread_search
	thread/thread_sort thread/thread_store
	warp/warp_exchange warp/warp_load warp/warp_merge_sort warp/warp_reduce warp/warp_scan warp/warp_store
	util_allocator util_device util_macro util_ptx util_temporary_storage util_type`)

// cubMacroHeaders lists those whose whole content is in rules_hip/cub/common.h.
var cubMacroHeaders = strings.Fields(`config util_arch util_debug util_namespace version`)

// renderCUB returns CUB's headers by path. Each includes only its own twin, since all of hipCUB takes seconds to parse.
func renderCUB() map[string]string {
	files := map[string]string{}
	add := func(name, body string) {
		files[path.Join(includeDir, "cub", name+".cuh")] = fmt.Sprintf("// %s\n%s", notice, body)
	}
	for _, name := range cubMacroHeaders {
		add(name, includes("rules_hip/cub/common.h"))
	}
	for _, name := range cubHeaders {
		add(name, includes(cubPart(name))+bracketed(name))
	}
	add("cub", includes("rules_hip/cub/block.h", "rules_hip/cub/radix_sort.h", "rules_hip/cub/warp.h")+bracketed("hipcub"))
	return files
}

// cubPart returns the hand-written header that mends a header of hipCUB's.
func cubPart(name string) string {
	switch {
	case name == "device/device_radix_sort":
		return "rules_hip/cub/radix_sort.h"
	case strings.HasPrefix(name, "warp/"):
		return "rules_hip/cub/warp.h"
	case name == "block/block_exchange", name == "block/block_load", name == "block/block_store":
		return "rules_hip/cub/block.h"
	}
	return "rules_hip/cub/common.h"
}

func bracketed(name string) string {
	return includes("rules_hip/cub/begin.h", "hipcub/"+name+".hpp", "rules_hip/cub/end.h")
}

func includes(headers ...string) string {
	return "#include <" + strings.Join(headers, ">\n#include <") + ">\n"
}
