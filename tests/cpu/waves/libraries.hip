// rocPRIM as it is: DPP and swizzles, and scans in which blocks wait for each other through inline assembly.
#include <algorithm>
#include <hipcub/block/block_radix_sort.hpp>
#include <rocprim/device/device_scan.hpp>

#include "tests/cpu/waves/buffer.h"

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
  Buffer<long long> in(300000), out(in.size());
  std::fill_n(in.data(), in.size(), 1ll << 33);
  size_t bytes = 0;
  const auto scan = [&](void* storage) {
    return rocprim::inclusive_scan(storage, bytes, in.data(), out.data(), in.size());
  };
  EXPECT(scan(nullptr) == hipSuccess);
  const Buffer<char> storage(bytes);
  EXPECT(scan(storage.data()) == hipSuccess);
  EXPECT_EACH(out, (i + 1ll) << 33);
}

}  // namespace
