// Each case makes a mistake, and the build file says how the program must fail.
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>

#include "tests/cpu/harness/harness.h"

static __global__ void Insist(bool condition) { assert(condition); }

TEST(IgnoresAFailedAssert) { Insist<<<1, 1>>>(false); }

TEST(LaunchesTooManyThreads) {
  Insist<<<2, 2048>>>(true);
  OK(hipGetLastError());
}

TEST(CallsWhatIsMissing) { OK(hipDestroyExternalMemory(nullptr)); }

TEST(LaunchesAfterAFork) {
  Insist<<<1, 1>>>(true);
  OK(hipDeviceSynchronize());
  if (fork() == 0) {
    Insist<<<1, 1>>>(true);
    _exit(hipGetLastError());
  }
  int status = 0;
  wait(&status);
  OK(status);
}

TEST(WaitsInACallback) {
  OK(hipLaunchHostFunc(nullptr, [](void*) { OK(hipDeviceSynchronize()); }, nullptr));
  OK(hipDeviceSynchronize());
}
