// A warp's product with each element in the lane and the place where NVIDIA's GPUs since Turing have it.
//
// That is the layout of PTX's mma, which the driver translates. The wide factor is its A, and the narrow its
// B.
#ifndef RULES_HIP_MATRIX_NVIDIA_H_
#define RULES_HIP_MATRIX_NVIDIA_H_

#include <rules_hip/matrix/cores.h>

namespace rules_hip {
namespace matrix {

// Each of these adds to one tile: 16 wide lines, or 8 of doubles, by 8 narrow ones.
#define RULES_HIP_MMA(T, Sum, form)                                                     \
  RULES_HIP_DEVICE void add_by_ptx(const T* narrow, const T* wide, Sum* sums) {         \
    const auto a = registers<Vector<unsigned, 4>>(wide);                                \
    const auto b = registers<Vector<unsigned, 2>>(narrow);                              \
    __asm__ volatile("mma.sync.aligned." form                                           \
                     " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
                     : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])       \
                     : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));     \
  }
RULES_HIP_MMA(__half, float, "m16n8k16.row.col.f32.f16.f16.f32")
RULES_HIP_MMA(__nv_bfloat16, float, "m16n8k16.row.col.f32.bf16.bf16.f32")
RULES_HIP_MMA(float, float, "m16n8k8.row.col.f32.tf32.tf32.f32")
#undef RULES_HIP_MMA

#define RULES_HIP_MMA(T, form)                                                                       \
  RULES_HIP_DEVICE void add_by_ptx(const T* narrow, const T* wide, int* sums) {                      \
    const auto a = registers<Vector<unsigned, 2>>(wide);                                             \
    __asm__ volatile("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
                     : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])                    \
                     : "r"(a.x), "r"(a.y), "r"(registers<unsigned>(narrow)));                        \
  }
RULES_HIP_MMA(signed char, "m16n8k16.row.col.s32.s8.s8.s32")
RULES_HIP_MMA(unsigned char, "m16n8k16.row.col.s32.u8.u8.s32")
#undef RULES_HIP_MMA

RULES_HIP_DEVICE void add_by_ptx(const double* narrow, const double* wide, double* sums) {
  __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                   : "+r"(sums[0]), "+r"(sums[1])
                   : "r"(*wide), "r"(*narrow));
}

// Four neighbouring lanes share a line. `T` is the type of a factor's elements, and does not matter to the
// sums.
template <int kWide, int kNarrow, int kDepth, typename T>
struct AsOnNvidia {
  static constexpr int kSums = kWide * kNarrow / 32;
  static constexpr int kInWide = kWide * kDepth / 32, kInNarrow = kNarrow * kDepth / 32;
  // Halves are repeated until there are 16, as many as Volta had.
  static constexpr int kWideElements = std::is_same<T, __half>::value ? 16 : kInWide,
                       kNarrowElements = std::is_same<T, __half>::value ? 16 : kInNarrow;

  RULES_HIP_DEVICE static Place wide(unsigned i) {
    const unsigned word = i % kInWide / kInWord;
    return {line() + word % 2 * 8 + word / (2 * kAcross) * 16, along(word / 2, i)};
  }
  RULES_HIP_DEVICE static Place narrow(unsigned i) {
    const unsigned word = i % kInNarrow / kInWord;
    return {line() + word / kAcross * 8, along(word, i)};
  }
  RULES_HIP_DEVICE static Place sum(unsigned i) {
    return {line() + i / 2 % 2 * 8 + i / 4 * 16 % kWide, warp::lane() % 4 * 2 + i % 2 + i / 4 * 8 % kNarrow};
  }

  template <typename Sum>
  RULES_HIP_DEVICE static void accumulate(const T* narrow, const T* wide, Sum* sums) {
    add_by_ptx(narrow, wide, sums);
    if (kSums > 4)
      add_by_ptx(narrow + (kNarrow > 8) * kInNarrow / 2, wide + (kWide > 16) * kInWide / 2, sums + 4);
  }

 private:
  // The elements in a register, and the registers that a lane has of one line.
  static constexpr int kInWord = sizeof(T) < 4 ? 4 / sizeof(T) : 1, kAcross = kDepth / (4 * kInWord);

  RULES_HIP_DEVICE static unsigned line() { return warp::lane() / 4; }
  RULES_HIP_DEVICE static unsigned along(unsigned word, unsigned i) {
    return (word % kAcross * 4 + warp::lane() % 4) * kInWord + i % kInWord;
  }
};

}  // namespace matrix
}  // namespace rules_hip

#endif  // RULES_HIP_MATRIX_NVIDIA_H_
