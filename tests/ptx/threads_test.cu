// PTX by which threads work together, beyond what one thread's sweep can show. This is plain CUDA.
#include "case.h"

struct Item {
  unsigned out[8];
};

__device__ unsigned rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

__device__ void wait_at(unsigned barrier, unsigned threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

// Even warps pass numbers round among themselves, and so do odd ones. A 64-lane wave has one of each.
__global__ void teams(Item* items) {
  __shared__ unsigned numbers[128];
  const unsigned self = rank(), team = self / 32 % 2;
  unsigned number = self;
  for (int round = 0; round < 5; ++round) {
    numbers[self] = number;
    wait_at(1 + team, 64);
    number = numbers[self ^ 65] + 1;
    wait_at(1 + team, 64);
  }
  numbers[self] = number;
  wait_at(0, 128);
  items[self].out[0] = numbers[127 - self];
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 50; bar.red.popc.u32 %0, 3, p; }"
               : "=r"(items[self].out[1])
               : "r"(self));
  // The second half goes on while the first has ended.
  if (self >= 64) wait_at(4, 64), items[self].out[2] = 1;
}

void test_teams() {
  unsigned self = 0;
  for (const Item& it : run(teams, 128, std::vector<Item>(128))) {
    EXPECT(it.out[0] == ((127 - self) ^ 65) + 5 && it.out[1] == 50 && it.out[2] == (self >= 64));
    ++self;
  }
}

struct Totals {
  unsigned flag, message, received, wrapped;
  float sum;
  unsigned halves;
};

__global__ void contend(Totals* totals) {
  asm volatile("red.global.add.f32 [%0], 0f3F000000;" ::"l"(&totals->sum) : "memory");
  asm volatile("red.add.noftz.f16x2 [%0], %1;" ::"l"(&totals->halves), "r"(0x40003c00) : "memory");
  asm volatile("red.inc.u32 [%0], 99;" ::"l"(&totals->wrapped) : "memory");
  if (threadIdx.x == 0) {
    for (unsigned flag = 0; flag == 0;)
      asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(flag) : "l"(&totals->flag) : "memory");
    totals->received = totals->message;
  } else if (threadIdx.x == 255) {
    totals->message = 42;
    asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(&totals->flag) : "memory");
  }
}

void test_contention() {
  const Totals got = run(contend, 256, std::vector<Totals>(1))[0];
  EXPECT(got.sum == 128 && got.halves == 0x60005c00 && got.wrapped == 56 && got.received == 42);
}

__constant__ unsigned constants[2] = {11, 12};

// The block has three dimensions, and its last warp is not full.
__global__ void spaces(Item* items) {
  extern __shared__ unsigned dynamic[];
  const unsigned self = rank();
  unsigned local[2] = {self, 3 * self}, *out = items[self].out;
  asm volatile("ld.local.u32 %0, [%1+4];" : "=r"(out[0]) : "l"(__cvta_generic_to_local(local)) : "memory");
  asm("ld.const.u32 %0, [%1];" : "=r"(out[1]) : "l"(__cvta_generic_to_constant(constants + self % 2)));
  const size_t own = __cvta_generic_to_shared(dynamic + self);
  asm volatile("st.shared.u32 [%0], %1;" ::"l"(own), "r"(self + 1) : "memory");
  out[2] = *static_cast<unsigned*>(__cvta_shared_to_generic(own));
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(out[3]));
  asm("{ .reg .u32 y, z; mov.u32 y, %tid.y; mov.u32 z, %tid.z; mad.lo.u32 %0, z, 10, y; }" : "=r"(out[4]));
  asm("mov.u32 %0, %%laneid;" : "=r"(out[5]));
  unsigned active;
  asm volatile("bar.sync 0; activemask.b32 %0;" : "=r"(active));
  asm volatile("redux.sync.add.u32 %0, %1, %2;" : "=r"(out[6]) : "r"(1), "r"(active));
}

void test_spaces() {
  constexpr unsigned kThreads = 5 * 3 * 7;
  Item* items;
  check(cudaMallocManaged(&items, kThreads * sizeof(Item)));
  spaces<<<1, dim3(5, 3, 7), 512>>>(items);
  check(cudaDeviceSynchronize());
  for (unsigned self = 0; self < kThreads; ++self) {
    const unsigned* out = items[self].out;
    EXPECT(out[0] == 3 * self && out[1] == 11 + self % 2 && out[2] == self + 1 && out[3] == 512);
    EXPECT(out[4] == self / 15 * 10 + self / 5 % 3 && out[5] == self % 32 && out[6] == (self < 96 ? 32 : 9));
  }
  check(cudaFree(items));
}

int main() {
  test_teams();
  test_contention();
  test_spaces();
  return verdict();
}
