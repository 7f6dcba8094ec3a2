// rocPRIM as it is: DPP and swizzles, and scans in which blocks wait for each other through inline assembly.
#include <vector>
#include <hipcub/block/block_radix_sort.hpp>
#include <rocprim/device/device_scan.hpp>

#include "tests/cpu/harness/buffer.h"

namespace {

__global__ void Sort(int* out) {
  using BlockSort = hipcub::BlockRadixSort<int, 128, 2>;
  __shared__ BlockSort::TempStorage storage;
  int keys[2];
  for (int i = 0; i < 2; ++i) keys[i] = (2 * threadIdx.x + i) * 77 % 256 - 100;
  BlockSort(storage).Sort(keys);
  for (int i = 0; i < 2; ++i) out[2 * threadIdx.x + i] = keys[i];
}

TEST(BlockRadixSort) {
  Buffer<int> out(256);
  Sort<<<1, 128>>>(out);
  EXPECT_EACH(out, i - 100);
}

TEST(DeviceScan) {
  Buffer<long long> in(std::vector(300000, 1ll << 33)), out(in.size());
  size_t bytes = 0;
  const auto scan = [&](void* storage) {
    return rocprim::inclusive_scan(storage, bytes, in.get(), out.get(), in.size());
  };
  EXPECT(scan(nullptr) == hipSuccess);
  const Buffer<char> storage(bytes);
  EXPECT(scan(storage.get()) == hipSuccess);
  EXPECT_EACH(out, (i + 1ll) << 33);
}

}  // namespace
