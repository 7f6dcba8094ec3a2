// Times four kernels on the CPU device beside plain C, as the processor time of all threads.
//
//   ./bazelw run --config=cpu //tools/bench/cpu
//
// With --config=check in place of --config=cpu, it shows what checking costs.
#include <hip/hip_runtime.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>
#include <vector>

#include "tools/bench/cpu/plain.h"

namespace {

constexpr int kTile = 16, kBlock = 256;

__global__ void Saxpy(int n, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

__global__ void StridedSaxpy(int n, float a, const float* x, float* y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] = a * x[i] + y[i];
}

__global__ void Multiply(int n, const float* a, const float* b, float* c) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  float sum = 0;
  for (int start = 0; start < n; start += kTile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < kTile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void Reduce(const int* values, int* total) {
  __shared__ int partial[kBlock / 32];
  const int t = threadIdx.x;
  int sum = values[blockIdx.x * blockDim.x + t];
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
  if (t % warpSize == 0) partial[t / warpSize] = sum;
  __syncthreads();
  if (t == 0) {
    for (int i = 1; i < kBlock / warpSize; ++i) sum += partial[i];
    atomicAdd(total, sum);
  }
}

void Require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", what);
  std::exit(1);
}

// The same numbers on the host and on the device. They are small integers, so every sum is exact.
template <typename T>
struct Array {
  Array(int size, int period) : host(size) {
    for (int i = 0; i < size; ++i) host[i] = i % period;
    Require(hipMalloc(&device, size * sizeof(T)) == hipSuccess &&
                hipMemcpy(device, host.data(), size * sizeof(T), hipMemcpyHostToDevice) == hipSuccess,
            "cannot fill device memory");
  }
  ~Array() { Require(hipFree(device) == hipSuccess, "cannot free device memory"); }

  bool Agrees() const {
    std::vector<T> copy(host.size());
    return hipMemcpy(copy.data(), device, copy.size() * sizeof(T), hipMemcpyDeviceToHost) == hipSuccess &&
           copy == host;
  }

  std::vector<T> host;
  T* device = nullptr;
};

template <typename Work>
double MedianMilliseconds(Work work) {
  std::vector<double> times;
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    work();
    Require(hipDeviceSynchronize() == hipSuccess, "a kernel failed");
    times.push_back(1000.0 * (std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

template <typename T, typename Kernel, typename Plain>
void Compare(const char* name, const Array<T>& result, Kernel kernel, Plain plain) {
  const double on_device = MedianMilliseconds(kernel), in_c = MedianMilliseconds(plain);
  Require(result.Agrees(), "the kernel and plain C disagree");
  std::printf("%-24s %10.1f %10.1f %10.1f\n", name, on_device, in_c, on_device / in_c);
}

}  // namespace

int main() {
  std::printf("%-24s %10s %10s %10s\n", "processor time, ms", "device", "plain C", "ratio");
  {
    constexpr int n = 16 << 20;
    Array<float> x(n, 7), y(n, 5);
    Compare(
        "saxpy, 16M", y,
        [&] { hipLaunchKernelGGL(Saxpy, dim3(n / kBlock), dim3(kBlock), 0, 0, n, 2.0f, x.device, y.device); },
        [&] { PlainSaxpy(n, 2, x.host.data(), y.host.data()); });
    for (const auto& [name, blocks] :
         {std::pair{"grid-stride, 256 trips", 256}, {"grid-stride, 1 trip", n / kBlock}}) {
      const dim3 grid(blocks);
      Compare(
          name, y,
          [&] { hipLaunchKernelGGL(StridedSaxpy, grid, dim3(kBlock), 0, 0, n, 2.0f, x.device, y.device); },
          [&] { PlainSaxpy(n, 2, x.host.data(), y.host.data()); });
    }
  }
  {
    constexpr int n = 512;
    Array<float> a(n * n, 7), b(n * n, 5), c(n * n, 1);
    const dim3 grid(n / kTile, n / kTile), block(kTile, kTile);
    Compare(
        "tiled matmul, 512", c,
        [&] { hipLaunchKernelGGL(Multiply, grid, block, 0, 0, n, a.device, b.device, c.device); },
        [&] { PlainMultiply(n, a.host.data(), b.host.data(), c.host.data()); });
  }
  {
    constexpr int n = 4 << 20;
    Array<int> values(n, 7), total(1, 1);
    Compare(
        "shuffle reduction, 4M", total,
        [&] {
          hipLaunchKernelGGL(Reduce, dim3(n / kBlock), dim3(kBlock), 0, 0, values.device, total.device);
        },
        [&] { total.host[0] += PlainSum(n, values.host.data()); });
  }
  rusage usage;
  Require(getrusage(RUSAGE_SELF, &usage) == 0, "cannot read the use of memory");
  std::printf("%-24s %10ld\n", "peak memory, MiB", usage.ru_maxrss / 1024);
}
