// A small test harness for programs that run on the CPU device. harness.cc has their main.
#ifndef RULES_HIP_TESTS_CPU_HARNESS_HARNESS_H_
#define RULES_HIP_TESTS_CPU_HARNESS_HARNESS_H_

// Adds a case to the program.
#define TEST(name)                                       \
  static void name();                                    \
  static const bool name##_added = AddTest(#name, name); \
  static void name()

#define EXPECT(condition) Expect(condition, #condition, __FILE__, __LINE__)

// For numbers and enumerations.
#define EXPECT_EQ(got, wanted) EXPECT_NEAR(got, wanted, 0)
#define EXPECT_NEAR(got, wanted, tolerance) ExpectNear(got, wanted, tolerance, #got, __FILE__, __LINE__)

// For the runtime's and the libraries' results, which are all 0 on success.
#define OK(call) EXPECT_EQ(call, 0)

bool AddTest(const char* name, void (*body)());
void Expect(bool condition, const char* text, const char* file, int line);
void ExpectNear(double got, double wanted, double tolerance, const char* text, const char* file, int line);

#endif  // RULES_HIP_TESTS_CPU_HARNESS_HARNESS_H_
