// Loops that read what other threads write. A kernel's name says whether its loop waits for them.
#include <hip/hip_runtime.h>

#define KERNEL(name) extern "C" __global__ void name(int* p, volatile int* v, int n)

KERNEL(waits_for_a_swap) { while (atomicCAS(p, 0, 1) != 0) continue; }
KERNEL(waits_for_a_bit) { while (atomicOr(p, 4) & 4) continue; }
KERNEL(waits_for_a_flag) { while (v[threadIdx.x] != n) continue; }
KERNEL(waits_by_adding_nothing) { while (atomicSub(p, 0) < n) continue; }
KERNEL(waits_and_counts) { while (*v == 0) atomicAdd(p, 1); }
KERNEL(waits_behind_a_fence) { while (*p == 0) __threadfence(); }
KERNEL(waits_for_a_semaphore) { while (atomicSub(p, 1) <= 0) atomicAdd(p, 1); }
KERNEL(waits_for_no_writer) {
  for (int old = *p & 0xff, seen; (seen = atomicCAS(p, old, old + 1)) != old;) old = seen & 0xff;
}
KERNEL(waits_for_each_of_some_locks) {
  for (int i = 0; i < n;) {
    if (atomicExch(&p[i], 1) == 0) atomicExch(&p[i++], 0);
  }
}
KERNEL(waits_through_a_lambda) {
  bool taken = false;
  const auto attempt = [&] { taken = atomicCAS(p, 0, 1) == 0; };
  while (!taken) attempt();
}

KERNEL(ordinary_histogram) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(&p[v[i]], 1);
}
KERNEL(ordinary_compaction) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    const int place = atomicAdd(p, 1);
    if (place >= n) break;
    p[place] = i;
  }
}
KERNEL(ordinary_work_queue) {
  for (int item; (item = atomicAdd(p, 1)) < n;) atomicAdd(p + 1, item);
}
KERNEL(ordinary_retry) {
  int old = *p, assumed;
  do {
    assumed = old;
    old = atomicCAS(p, assumed, __float_as_int(__int_as_float(assumed) * 2));
  } while (assumed != old);
}
KERNEL(ordinary_retry_of_floats) {
  for (float old = __int_as_float(*p); old < n;) {
    const float assumed = old;
    old = __int_as_float(atomicCAS(p, __float_as_int(assumed), __float_as_int(n)));
    if (old == assumed) break;
  }
}
KERNEL(ordinary_retry_after_a_read) {
  for (int old; old = *v, atomicCAS(const_cast<int*>(v), old, old * n) != old;) continue;
}
KERNEL(ordinary_probe) {
  for (int slot = threadIdx.x; atomicCAS(&p[slot], 0, n) != 0;) slot = (slot + 1) % n;
}
KERNEL(ordinary_chase) {
  int node = threadIdx.x;
  while (v[node] != node) node = v[node];
  *p = node;
}
KERNEL(ordinary_reduction) {
  for (int step = 16; step > 0; step /= 2) {
    if (v[threadIdx.x + step] > v[threadIdx.x]) v[threadIdx.x] = v[threadIdx.x + step];
  }
}
KERNEL(ordinary_search) {
  for (int i = threadIdx.x; i < n && *v == 0; i += blockDim.x) {
    if (p[i] == n) *v = i;
  }
}
KERNEL(ordinary_delay) {
  for (volatile int i = 0; i < n; i = i + 1) printf("%d\n", i);
}
