// Runs cases of PTX over the inputs, and compares the results with what an NVIDIA GPU gave. This is plain
// CUDA.
//
//   ANSWERS=FILE program   compares
//   program --answers      prints the answers: with nvcc, that makes the file to compare with
//   program --values       prints every result, to find the input on which two devices differ
#ifndef TESTS_PTX_SWEEP_SWEEP_H_
#define TESTS_PTX_SWEEP_SWEEP_H_

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "tests/ptx/sweep/inputs.h"

namespace sweep {

constexpr int kBlockSize = 128, kSampledRows = 96;

struct alignas(16) Slot {
  char bytes[32];
};

using Kernel = void(const Row* rows, Slot* slots, Bits* results);

// A case has its result in %0, its row at %1, and slots of its own in global memory at %2 and shared memory
// at %3.
#define SWEEP_KERNEL(name, ...)                                                                     \
  __global__ void name(const sweep::Row* rows, sweep::Slot* slots, sweep::Bits* results) {          \
    __shared__ sweep::Slot shared[sweep::kBlockSize];                                               \
    const unsigned row = blockIdx.x * sweep::kBlockSize + threadIdx.x;                              \
    const unsigned address = static_cast<unsigned>(__cvta_generic_to_shared(shared + threadIdx.x)); \
    rows += row, slots += row, results += row;                                                      \
    __VA_ARGS__                                                                                     \
  }
#define SWEEP_CASE(index, text) \
  asm volatile(text : "=l"(results[index * sweep::kRows]) : "l"(rows), "l"(slots), "r"(address) : "memory");

struct Case {
  const char* group;
  const char* name;
  Kernel* starts;  // Null if the case is in the kernel of the one before.
  // Of the floats in the result, if all NaNs are to count as one.
  Format format;
  // Both are zero for a case that is exact.
  double relative_error, absolute_error;
};

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::printf("%s\n", cudaGetErrorString(error));
  std::exit(2);
}

inline double number(Format f, Bits bits) {
  const int exponent = (bits & (f.sign() - 1)) >> f.fraction_bits;
  const double fraction = bits & f.ones();
  const double magnitude = exponent == 2 * f.bias() + 1
                               ? (fraction == 0 ? INFINITY : NAN)
                               : std::ldexp(fraction + (exponent ? f.ones() + 1 : 0),
                                            std::max(exponent, 1) - f.bias() - f.fraction_bits);
  return bits & f.sign() ? -magnitude : magnitude;
}

inline Bits with_one_nan(Format f, Bits bits) {
  for (int shift = 0; f.exponent_bits != 0 && shift < 64; shift += f.width()) {
    if (std::isnan(number(f, bits >> shift))) bits |= (2 * f.sign() - 1) << shift;
  }
  return bits;
}

// A subnormal result may be off by one step, whatever that is of its size.
inline bool is_close(const Case& c, Bits got, Bits wanted) {
  for (int shift = 0; shift < 64; shift += c.format.width()) {
    const double x = number(c.format, got >> shift), y = number(c.format, wanted >> shift);
    const double allowed = c.relative_error * std::fabs(y) + c.absolute_error + number(c.format, 1);
    if (std::isfinite(y) ? !(std::fabs(x - y) <= allowed) : std::isnan(y) ? !std::isnan(x) : x != y)
      return false;
  }
  return true;
}

inline bool is_exact(const Case& c) { return c.relative_error == 0 && c.absolute_error == 0; }

// A digest of an exact case's results, or the first results of another.
inline std::vector<Bits> answer(const Case& c, const Bits* results) {
  if (!is_exact(c)) return {results, results + kSampledRows};
  Bits digest = 0;
  for (int row = 0; row < kRows; ++row) {
    digest = (digest + with_one_nan(c.format, results[row]) + 1) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 29;
  }
  return {digest >> 40};
}

// Each line of the file has the name of a group, and the answers of its cases in order.
class Judge {
 public:
  explicit Judge(const std::string& argument) : argument_(argument) {
    std::ifstream file(argument);
    for (std::string group, rest; file >> group && std::getline(file, rest);) wanted_[group].str(rest);
  }

  void consider(const Case& c, const Bits* results) {
    if (argument_ == "--values") {
      for (int row = 0; row < kRows; ++row) std::printf("%s %d %llx\n", c.name, row, results[row]);
      return;
    }
    if (argument_ == "--answers") {
      if (c.group != group_) std::printf("%s%s", group_.empty() ? "" : "\n", c.group);
      group_ = c.group;
      for (Bits value : answer(c, results)) std::printf(" %llx", value);
      return;
    }
    bool right = true;
    for (Bits got : answer(c, results)) {
      Bits wanted = 0;
      right &=
          wanted_[c.group] >> std::hex >> wanted && (is_exact(c) ? got == wanted : is_close(c, got, wanted));
    }
    if (!right) std::printf("FAILED %s\n", c.name), ++failures_;
  }

  int finish() {
    for (auto& [group, rest] : wanted_) {
      if (Bits more; rest >> std::hex >> more)
        std::printf("FAILED %s: too few cases\n", group.c_str()), ++failures_;
    }
    if (argument_ == "--answers") std::printf("\n");
    if (argument_[0] != '-') std::printf("%d failures\n", failures_);
    return failures_ != 0;
  }

 private:
  const std::string argument_;
  std::string group_;
  std::map<std::string, std::istringstream> wanted_;
  int failures_ = 0;
};

template <size_t kCases>
int run(const Case (&cases)[kCases], int most_in_a_kernel, int argc, char** argv) {
  const char* const argument = argc == 2 ? argv[1] : std::getenv("ANSWERS");
  if (argument == nullptr) return std::printf("Set ANSWERS, or pass --answers or --values.\n"), 2;
  const std::vector<Row> inputs = Generator().rows();
  std::vector<Bits> copy(most_in_a_kernel * kRows);
  Row* rows;
  Slot* slots;
  Bits* results;
  check(cudaMalloc(&rows, kRows * sizeof(Row)));
  check(cudaMalloc(&slots, kRows * sizeof(Slot)));
  check(cudaMalloc(&results, copy.size() * sizeof(Bits)));
  check(cudaMemcpy(rows, inputs.data(), kRows * sizeof(Row), cudaMemcpyHostToDevice));
  Judge judge(argument);
  int index = 0;
  for (const Case& c : cases) {
    if (c.starts != nullptr) {
      index = 0;
      check(cudaMemset(results, 0, copy.size() * sizeof(Bits)));
      c.starts<<<kRows / kBlockSize, kBlockSize>>>(rows, slots, results);
      check(cudaGetLastError());
      check(cudaMemcpy(copy.data(), results, copy.size() * sizeof(Bits), cudaMemcpyDeviceToHost));
    }
    judge.consider(c, &copy[index++ * kRows]);
  }
  check(cudaFree(rows)), check(cudaFree(slots)), check(cudaFree(results));
  return judge.finish();
}

}  // namespace sweep

#endif  // TESTS_PTX_SWEEP_SWEEP_H_
