// A program with no device code, which still sees the architecture that was asked for.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "tests/cpu/harness/harness.h"

namespace {

std::string Describe() {
  hipDeviceProp_t p = {};
  OK(hipGetDeviceProperties(&p, 0));
  char text[512];
  std::snprintf(text, sizeof text, "%s %d.%d %d %zu", p.gcnArchName, p.major, p.minor, p.warpSize,
                p.sharedMemPerBlock);
  return text;
}

const std::string seen_before_main = Describe();

TEST(SeesTheArchitectureOfTheBuild) { EXPECT(seen_before_main == std::getenv("EXPECTED")); }

}  // namespace
