// Which lanes are together at each point of a program.
//
// Each program calls probe(key), with a key that names the place and the trips of the loops around it. On the
// device a probe records the active lanes. On the host the program runs once for each lane, and the lanes
// that meet the same key are those that must have been together.
#include <map>
#include <vector>

#include "tests/cpu/harness/buffer.h"

namespace {

using Mask = unsigned long long;
constexpr int kMostProbes = 64;
constexpr int kThreads = 100;  // The last wave is not full.

struct Probe {
  Mask* records;
  __host__ __device__ void operator()([[maybe_unused]] int key) {
#ifdef __HIP_DEVICE_COMPILE__
    *records++ = __ballot(1);
#else
    *records++ = key;
#endif
  }
};

using Program = void (*)(Probe& probe, int thread);

template <Program kProgram>
__global__ void RunProgram(Mask* records) {
  Probe probe = {records + threadIdx.x * kMostProbes};
  kProgram(probe, threadIdx.x);
}

template <Program kProgram>
void Check() {
  const int wave = WaveSize();
  std::vector<Mask> keys(kThreads * kMostProbes);
  std::map<std::pair<int, Mask>, Mask> lanes;
  for (int thread = 0; thread < kThreads; ++thread) {
    Probe probe = {&keys[thread * kMostProbes]};
    kProgram(probe, thread);
    for (const Mask* key = &keys[thread * kMostProbes]; key < probe.records; ++key) {
      lanes[{thread / wave, *key}] |= Mask{1} << thread % wave;
    }
  }
  Buffer<Mask> records(keys.size());
  RunProgram<kProgram><<<1, kThreads>>>(records);
  EXPECT_EACH(records, (lanes[{i / kMostProbes / wave, keys[i]}]));
}

#define PROGRAM(name)                                          \
  __host__ __device__ void name##Program(Probe& probe, int t); \
  TEST(name) { Check<name##Program>(); }                       \
  __host__ __device__ void name##Program(Probe& probe, int t)

PROGRAM(NestedBranches) {
  if (t % 2 == 0) {
    probe(1);
    if (t % 3 == 0) probe(2);
    probe(3);
  } else if (t % 5 == 0) {
    probe(4);
  }
  probe(5);
}

PROGRAM(TheSameCodeInBothArms) {
  if (t < 5) {
    probe(1);
  } else {
    probe(2);
  }
  probe(3);
}

PROGRAM(ASwitchThatFallsThrough) {
  switch (t % 5) {
    case 0:
      probe(1);
      [[fallthrough]];
    case 1:
    case 2:
      probe(2);
      break;
    case 3:
      probe(3);
  }
  probe(4);
}

PROGRAM(ABranchInALoop) {
  for (int i = 0; i < 6; ++i) {
    if ((t + i) % 3 == 0) probe(10 + i);
  }
  probe(1);
}

PROGRAM(UnevenInnerLoops) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < (t + i) % 4; ++j) probe(100 + 10 * i + j);
    probe(10 + i);
  }
}

PROGRAM(BreakAndContinue) {
  for (int i = 0; i < 8; ++i) {
    if ((t + i) % 3 == 0) continue;
    probe(10 + i);
    if (i > t % 7) break;
    probe(20 + i);
  }
  probe(1);
}

PROGRAM(ALoopWithTwoWaysBack) {
  int i = 0;
  while (i < 6) {
    probe(10 + ++i);
    if ((t + i) % 2 == 0) continue;
    probe(20 + i);
  }
}

PROGRAM(EarlyReturns) {
  if (t % 8 == 0) return;
  for (int i = 0; i < 4; ++i) {
    if (t % 9 == i) return;
    probe(10 + i);
  }
  probe(1);
}

PROGRAM(AGotoOutOfTwoLoops) {
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      if (t % 11 == 3 * i + j) goto done;
      probe(100 + 10 * i + j);
    }
  }
done:
  probe(1);
}

PROGRAM(AfterALoopWithTwoEntries) {
  int i = t % 4;
  if (t % 2 == 0) goto middle;
  while (i < 9) {
    i += 2;
  middle:
    ++i;
  }
  if (i % 2 == 0) probe(1);
  probe(2);
}

__host__ __device__ __attribute__((noinline)) int Search(Probe& probe, int t, int key) {
  for (int i = 0; i < 3; ++i) {
    probe(key + i);
    if (t % 4 == i) return i;
  }
  return -1;
}

PROGRAM(CallsInBranchesAndLoops) {
  for (int i = 0; i < 3; ++i) {
    if ((t + i) % 3 == 0) {
      Search(probe, t, 100 + 10 * i);
    } else if (Search(probe, t, 200 + 10 * i) == 1) {
      probe(10 + i);
    }
  }
  probe(1);
}

// Neither this nor the calls through pointers can be inlined.
__host__ __device__ void Descend(Probe& probe, int t, int node) {
  probe(10 * node);
  if (node < 8 && t % (node + 1) != 0) Descend(probe, t, 2 * node);
  probe(10 * node + 1);
  if (node < 4 && t % 3 != 0) Descend(probe, t, 2 * node + 1);
}

PROGRAM(Recursion) {
  Descend(probe, t, 1);
  probe(1);
}

__host__ __device__ void Once(Probe& probe, int key) { probe(100 + key); }
__host__ __device__ void Twice(Probe& probe, int key) { probe(200 + key), probe(300 + key); }
__host__ __device__ void Never(Probe&, int) {}

PROGRAM(FunctionPointers) {
  void (*const functions[])(Probe&, int) = {Once, Twice, Never};
  for (int i = 0; i < 4; ++i) functions[(t + i) % 3](probe, i);
  probe(1);
}

}  // namespace
