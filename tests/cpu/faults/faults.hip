// Faulty programs, one for each argument. The BUILD file says what the CPU device must make of each.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>

#include <cassert>
#include <cstdio>
#include <cstring>

constexpr int kThreads = 128;

// Each kernel leaves out[0] at 0 if it got the result that its author expected.

__global__ void Literal16(int* out) {
  int sum = 1;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down(sum, step);
  if (threadIdx.x == 0) out[0] = sum - warpSize;
}

__global__ void UninitialisedShared(int* out) {
  __shared__ int total;
  atomicAdd(&total, 1);
  __syncthreads();
  out[0] = total - kThreads;
}

__global__ void UninitialisedHeap(int* out) {
  int* value = static_cast<int*>(malloc(sizeof(int)));
  out[0] = *value;
  free(value);
}

// Passes whenever the first wave runs first.
__global__ void MissingBarrier(int* out) {
  __shared__ int value;
  if (threadIdx.x == 0) value = 7;
  if (threadIdx.x == kThreads - 1 && value != 7) out[0] = 1;
}

// Passes whenever every wave loads the pivot before the first overwrites it, as is usual on a GPU.
__global__ void PivotAcrossWaves(int* out) {
  __shared__ int row[kThreads];
  row[threadIdx.x] = 2;
  __syncthreads();
  row[threadIdx.x] = row[threadIdx.x] / row[0];
  __syncthreads();
  if (row[threadIdx.x] != 1) out[0] = 1;
}

// Passes whenever no wave starts its next trip before the others have read this one's value.
__global__ void ReusedTooSoon(int* out) {
  __shared__ int value;
  for (int trip = 0; trip < 4; ++trip) {
    if (threadIdx.x == 0) value = trip;
    __syncthreads();
    if (__any(value != trip)) out[0] = 1;
  }
}

// Passes whenever blocks run in order.
__global__ void BlockOrder(int* out) {
  if (threadIdx.x == 0 && atomicAdd(&out[1], 1) != static_cast<int>(blockIdx.x)) out[0] = 1;
}

__global__ void GlobalOverflow(int* out) {
#line 100
  out[threadIdx.x + 1] = 0;
}

__global__ void SharedOverflow(int* out) {
  __shared__ int first[kThreads], second[kThreads];
  second[threadIdx.x] = 0;
  __syncthreads();
#line 200
  first[threadIdx.x + 1] = 0;
  __syncthreads();
  out[0] = first[1] + second[1];
}

__global__ void DynamicSharedOverflow(int*) {
  extern __shared__ int dynamic[];
#line 300
  dynamic[threadIdx.x] = 0;
}

__global__ void WildPointer(int* out) { *reinterpret_cast<int*>(out[0] + 64ull) = 1; }

__global__ void SplitBarrier(int*) {
  if (threadIdx.x % 32 < 8) {
#line 400
    __syncthreads();
  } else {
#line 410
    __syncthreads();
  }
}

__global__ void FlagAfterBarrier(int* out) {
  volatile int* flag = out;
#line 500
  while (threadIdx.x < 64 && *flag == 0) continue;
#line 510
  __syncthreads();
  *flag = 1;
}

// Works on NVIDIA GPUs since Volta.
__global__ void LockWithinAWave(int* out) {
#line 600
  while (atomicCAS(&out[1], 0, 1) != 0) continue;
  atomicExch(&out[1], 0);
}

// Reads the same value for longer than the time after which a deadlock is reported, but is only slow.
__global__ void SlowLoop(int* out) {
  if (blockIdx.x != 0 || threadIdx.x != 0) return;
  const volatile int* zero = &out[1];
  for (const long long start = clock64(); clock64() - start < 1500000000;) out[0] += *zero;
}

__global__ void GridSyncInAPlainLaunch(int*) { cooperative_groups::this_grid().sync(); }

__global__ void FailedAssert(int*) {
#line 700
  assert(blockIdx.x != 3 || threadIdx.x != 70);
}

__global__ void UnknownAssembly(int* out) {
#line 800
  asm volatile("v_bfrev_b32 %0, %1" : "=v"(out[0]) : "v"(out[1]));
}

__global__ void UnknownIntrinsic(int* out) {
#line 900
  out[0] = __builtin_amdgcn_cubeid(out[1], out[2], out[3]);
}

__global__ void MatrixInHalfAWave(int* out) {
#ifdef __GFX9__
  using Sums = int __attribute__((ext_vector_type(4)));
#line 1000
  if (threadIdx.x < 32) out[0] = __builtin_amdgcn_mfma_i32_4x4x4i8(out[1], out[2], Sums{}, 0, 0, 0)[0];
#endif
}

#define FAULT(kernel) {#kernel, kernel}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*kernel)(int*);
  } faults[] = {
      FAULT(Literal16),
      FAULT(UninitialisedShared),
      FAULT(UninitialisedHeap),
      FAULT(MissingBarrier),
      FAULT(PivotAcrossWaves),
      FAULT(ReusedTooSoon),
      FAULT(BlockOrder),
      FAULT(GlobalOverflow),
      FAULT(SharedOverflow),
      FAULT(DynamicSharedOverflow),
      FAULT(WildPointer),
      FAULT(SplitBarrier),
      FAULT(FlagAfterBarrier),
      FAULT(LockWithinAWave),
      FAULT(SlowLoop),
      FAULT(FailedAssert),
      FAULT(GridSyncInAPlainLaunch),
      FAULT(UnknownAssembly),
      FAULT(UnknownIntrinsic),
      FAULT(MatrixInHalfAWave),
  };
  for (const auto& fault : faults) {
    if (argc != 2 || std::strcmp(argv[1], fault.name) != 0) continue;
    int* out = nullptr;
    int error = 0;
    if (hipMalloc(&out, kThreads * sizeof(int)) != hipSuccess ||
        hipMemset(out, 0, kThreads * sizeof(int)) != hipSuccess)
      return 2;
    fault.kernel<<<32, kThreads, 16>>>(out);
    const hipError_t status = hipMemcpy(&error, out, sizeof error, hipMemcpyDeviceToHost);
    std::fprintf(stderr, "%s, off by %d\n", hipGetErrorName(status), error);
    return status == hipSuccess && error == 0 && hipFree(out) == hipSuccess ? 0 : 1;
  }
  std::fprintf(stderr, "give the name of a fault\n");
  return 2;
}
