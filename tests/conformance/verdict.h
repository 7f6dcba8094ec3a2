// How every conformance program counts its failures and ends.
#ifndef TESTS_CONFORMANCE_VERDICT_H_
#define TESTS_CONFORMANCE_VERDICT_H_

#include <cstdio>
#include <cstdlib>

inline int failures = 0;

// In every CUDA library, success is status 0. What follows a failed call would only mislead.
inline void succeed(int status, const char* text, int line) {
  if (status == 0) return;
  std::printf("line %d: status %d from %s\n", line, status, text);
  std::exit(2);
}

#define OK(...) succeed((__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline int finish() {
  std::printf("%d failures\n", failures);
  return failures != 0;
}

#endif  // TESTS_CONFORMANCE_VERDICT_H_
