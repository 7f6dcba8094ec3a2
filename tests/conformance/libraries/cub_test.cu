// CUB, wherever the size of a warp shows. A block has three warps, so on wave64 one wave is half empty.
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/util_debug.cuh>
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cub/warp/warp_store.cuh>

#include <functional>
#include <numeric>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

// Makes any name that hipCUB also declares ambiguous, unless it was put aside.
using namespace cub;

constexpr int kThreads = 96, kWarps = 3, kItems = 2;

struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

// Runs a kernel that gives kItems numbers for each thread, on input 0, 1, 2, ...
void check(int line, void (*kernel)(const int*, int*), const std::function<int(int thread, int item)>& want) {
  Ints input(kThreads * kItems), wanted;
  std::iota(input.begin(), input.end(), 0);
  for (int i : input) wanted.push_back(want(i / kItems, i % kItems));
  Array<int> in(input), out(input.size());
  kernel<<<1, kThreads>>>(in, out);
  expect::record(out.read() == wanted, line);
}

__device__ void put(int* out, int first, int second) {
  out[threadIdx.x * kItems] = first;
  out[threadIdx.x * kItems + 1] = second;
}

__global__ void warp_reduce(const int*, int* out) {
  __shared__ WarpReduce<int>::TempStorage whole[kWarps];
  __shared__ WarpReduce<int, 8>::TempStorage parts[kThreads / 8];
  const int t = threadIdx.x;
  const int sum = WarpReduce<int>(whole[t / 32]).Sum(t), partial = WarpReduce<int, 8>(parts[t / 8]).Sum(t, 3);
  put(out, t % 32 ? 0 : sum, t % 8 ? 0 : partial);
}

__global__ void warp_scan(const int*, int* out) {
  __shared__ WarpScan<int>::TempStorage scratch[kWarps];
  WarpScan<int> scan(scratch[threadIdx.x / 32]);
  int before, total;
  scan.ExclusiveSum(2, before, total);
  put(out, before + total, scan.Broadcast(threadIdx.x, 5));
}

// Each warp sorts the negatives of its tile.
__global__ void warp_sort(const int* in, int* out) {
  using Load = WarpLoad<int, kItems, WARP_LOAD_TRANSPOSE>;
  using Sort = WarpMergeSort<int, kItems>;
  using Store = WarpStore<int, kItems, WARP_STORE_TRANSPOSE>;
  __shared__ Load::TempStorage load[kWarps];
  __shared__ Sort::TempStorage sort[kWarps];
  __shared__ Store::TempStorage store[kWarps];
  const int warp = threadIdx.x / 32;
  int items[kItems];
  Load(load[warp]).Load(in + warp * 32 * kItems, items);
  for (int& item : items) item = -item;
  Sort(sort[warp]).Sort(items, Less());
  Store(store[warp]).Store(out + warp * 32 * kItems, items);
}

__global__ void warp_exchange(const int* in, int* out) {
  __shared__ WarpExchange<int, kItems>::TempStorage scratch[kWarps];
  int items[kItems];
  LoadDirectBlocked(threadIdx.x, in, items);
  WarpExchange<int, kItems>(scratch[threadIdx.x / 32]).BlockedToStriped(items, items);
  put(out, items[0], items[1]);
}

__global__ void load_warp_striped(const int* in, int* out) {
  int items[kItems];
  LoadDirectWarpStriped(threadIdx.x, in, items);
  put(out, items[0], items[1]);
}

__global__ void block_exchange(const int* in, int* out) {
  __shared__ BlockExchange<int, kThreads, kItems>::TempStorage scratch;
  int items[kItems];
  LoadDirectBlocked(threadIdx.x, in, items);
  BlockExchange<int, kThreads, kItems>(scratch).BlockedToWarpStriped(items, items);
  put(out, items[0], items[1]);
}

__global__ void block_exchange_back(const int* in, int* out) {
  __shared__ BlockExchange<int, kThreads, kItems>::TempStorage scratch;
  int items[kItems];
  LoadDirectWarpStriped(threadIdx.x, in, items);
  BlockExchange<int, kThreads, kItems>(scratch).WarpStripedToBlocked(items, items);
  StoreDirectWarpStriped(threadIdx.x, out, items);
}

__global__ void block_scan(const int* in, int* out) {
  using Load = BlockLoad<int, kThreads, kItems, BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = BlockScan<int, kThreads, BLOCK_SCAN_WARP_SCANS>;
  using Store = BlockStore<int, kThreads, kItems, BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } scratch;
  int items[kItems];
  Load(scratch.load).Load(in, items);
  __syncthreads();
  Scan(scratch.scan).InclusiveSum(items, items);
  __syncthreads();
  Store(scratch.store).Store(out, items);
}

__global__ void bounded_shuffles(const int*, int* out) {
  const int t = threadIdx.x;
  put(out, ShuffleUp<32>(t, 2, 4, 0xffffffff), ShuffleDown<32>(t, 2, 20, 0xffffffff));
}

// CUB 3 has dropped these functions.
#if CUB_VERSION < 300000
__global__ void lanes(const int*, int* out) {
  put(out, WarpId() * 100 + LaneId(), __popc(LaneMaskGt() & WARP_BALLOT(threadIdx.x < 40, 0xffffffff)));
}
#endif

void device_reduce() {
  Array<int> in(Ints(3000, 2)), out(1);
  size_t size = 0;
  CubDebugExit(DeviceReduce::Sum(nullptr, size, in.data(), out.data(), 3000));
  Array<char> scratch(size);
  CubDebugExit(DeviceReduce::Sum(scratch, size, in.data(), out.data(), 3000));
  EXPECT(out.read() == Ints{6000});
}

int main() {
  const auto striped = [](int t, int i) { return t / 32 * 64 + i * 32 + t % 32; };
  check(__LINE__, warp_reduce,
        [](int t, int i) { return i ? (t % 8 ? 0 : 3 * t + 3) : (t % 32 ? 0 : 32 * t + 496); });
  check(__LINE__, warp_scan, [](int t, int i) { return i ? t / 32 * 32 + 5 : t % 32 * 2 + 64; });
  check(__LINE__, warp_sort, [](int t, int i) { return -(t / 32 * 64 + 63 - (t % 32 * 2 + i)); });
  check(__LINE__, warp_exchange, striped);
  check(__LINE__, load_warp_striped, striped);
  check(__LINE__, block_exchange, striped);
  check(__LINE__, block_exchange_back, [](int t, int i) {
    const int index = t % 32 * 2 + i;
    return t / 32 * 64 + index % 32 * 2 + index / 32;
  });
  check(__LINE__, block_scan, [](int t, int i) { return (2 * t + i) * (2 * t + i + 1) / 2; });
  check(__LINE__, bounded_shuffles,
        [](int t, int i) { return i ? (t % 32 <= 18 ? t + 2 : t) : (t % 32 >= 6 ? t - 2 : t); });
#if CUB_VERSION < 300000
  check(__LINE__, lanes, [](int t, int i) {
    return i ? (t < 32 ? 31 - t : t < 40 ? 39 - t : 0) : t / 32 * 100 + t % 32;
  });
#endif
  device_reduce();
  return finish();
}
