#pragma once

inline int registered;

#define CASE(name) static int name = ++registered
#define EXPECT_CASES(n) \
  int main() { return registered != n; }
