#include "tests/cpu/harness/harness.h"

#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

namespace {

struct Test {
  const char* name;
  void (*body)();
};

std::vector<Test>& Tests() {
  static std::vector<Test> tests;
  return tests;
}

constexpr int kMaxReported = 50;
int failures = 0;

}  // namespace

bool AddTest(const char* name, void (*body)()) {
  Tests().push_back({name, body});
  return true;
}

void Expect(bool condition, const char* text, const char* file, int line) {
  if (!condition && ++failures <= kMaxReported) std::printf("%s:%d: %s is false\n", file, line, text);
}

void ExpectNear(double got, double wanted, double tolerance, const char* text, const char* file, int line) {
  if (got == wanted || std::fabs(got - wanted) <= tolerance) return;
  if (++failures <= kMaxReported)
    std::printf("%s:%d: %s is %.10g, not %.10g\n", file, line, text, got, wanted);
}

// Runs every case, or the one that the argument names.
int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  int ran = 0;
  for (const Test& test : Tests()) {
    if (argc > 1 && std::strcmp(argv[1], test.name) != 0) continue;
    std::printf("%s\n", test.name);
    test.body();
    ++ran;
  }
  std::printf("%d cases, %d failed checks\n", ran, failures);
  return ran > 0 && failures == 0 ? 0 : 1;
}
