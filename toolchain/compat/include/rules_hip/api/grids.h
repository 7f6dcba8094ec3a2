// Grids of 2^32 threads or more along x. A dispatch counts the threads along each axis in 32 bits, so such a
// grid is launched with its x and z swapped, and device/indices.h swaps them back.
#ifndef RULES_HIP_API_GRIDS_H_
#define RULES_HIP_API_GRIDS_H_

#include <stdio.h>

// A swapped grid has at least this many blocks along z, where CUDA allows 65,535.
#define RULES_HIP_SWAPPED_DEPTH (1u << 22)

// Returns the grid to give HIP. For one that cannot be launched that is empty, which HIP refuses.
static inline dim3 rulesHipGridFor(dim3 grid, dim3 block) {
  const unsigned blocks = grid.x;
  if (grid.z >= RULES_HIP_SWAPPED_DEPTH || blocks > INT_MAX) {
    grid.x = 0;
  } else if (blocks >= RULES_HIP_SWAPPED_DEPTH && (uint64_t)blocks * block.x > UINT32_MAX) {
    // Later GPUs have 16 bits for a block's number along z.
    const int is_deep = rulesHipDeviceIs("gfx9") || rulesHipDeviceIs("gfx10") || rulesHipDeviceIs("gfx11");
    grid.x = is_deep && (uint64_t)blocks * block.z <= UINT32_MAX ? grid.z : 0;
    grid.z = blocks;
    if (grid.x == 0) {
      fprintf(stderr,
              "rules_hip: cannot launch %u blocks of (%u, %u, %u) threads: this GPU takes fewer than 2^32 "
              "threads along an axis. Launch fewer blocks, and loop in the kernel.\n",
              blocks, block.x, block.y, block.z);
    }
  }
  return grid;
}

#endif
