#include <cstdio>
#include <utility>
#include <vector>

#include "tests/cpu/waves/check.h"

namespace {

std::vector<std::pair<const char*, void (*)()>>& Cases() {
  static std::vector<std::pair<const char*, void (*)()>> cases;
  return cases;
}

int failures = 0;

}  // namespace

bool Register(const char* name, void (*body)()) {
  Cases().emplace_back(name, body);
  return true;
}

void Fail(const char* file, int line, const std::string& message) {
  std::printf("%s:%d: FAILED: %s\n", file, line, message.c_str());
  ++failures;
}

int WaveSize() {
  int size = 0;
  EXPECT(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0) == hipSuccess);
  return size;
}

int main() {
  EXPECT(!Cases().empty());
  for (const auto& [name, body] : Cases()) {
    std::printf("%s\n", name);
    body();
  }
  return failures == 0 ? 0 : 1;
}
