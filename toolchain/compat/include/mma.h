// CUDA's warp matrix functions, in software on a warp of 32 lanes.
//
// The results are CUDA's, but the matrix cores stay idle: their instructions take a whole wave, which may be
// two warps with different matrices. For speed, port the kernel to rocWMMA.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#ifdef __HIP__
#include <cuda_bf16.h>
#include <rules_hip/warp/shuffle.h>

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

// Rounds to the 10 bits of fraction that tf32 has, with ties away from zero.
RULES_HIP_DEVICE float __float_to_tf32(float x) {
  return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

// A lane holds one row of A, one column of B, or a run of one row of the accumulator.
template <typename Use, int kRows, int kColumns, int kDepth, typename T, typename Layout = void>
struct fragment {
  static_assert(!RULES_HIP_COMPAT_NATIVE || sizeof(T*) == 0,
                "nvcuda::wmma needs 32-lane warps. Set compat = \"warp32\" on this target, or use rocWMMA.");

  using element_type = T;
  using storage_element_type =
      typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type;
  static constexpr int num_elements = std::is_same<Use, accumulator>::value ? kRows * kColumns / 32 : kDepth;
  static constexpr int num_storage_elements = num_elements;

  // Where this lane's element `i` is in the matrix in memory. Not part of CUDA's interface.
  RULES_HIP_DEVICE static size_t offset(int i, unsigned stride, layout_t layout) {
    const unsigned lane = rules_hip::warp::lane();
    const bool is_a = std::is_same<Use, matrix_a>::value, is_b = std::is_same<Use, matrix_b>::value;
    const size_t row = is_b ? i : lane % kRows, column = is_a   ? i
                                                         : is_b ? lane % kColumns
                                                                : lane / kRows * num_elements + i;
    return layout == mem_row_major ? row * stride + column : column * stride + row;
  }

  storage_element_type x[num_elements];
};

template <typename Use, int kRows, int kColumns, int kDepth, typename T, typename Layout>
RULES_HIP_DEVICE void fill_fragment(
    fragment<Use, kRows, kColumns, kDepth, T, Layout>& matrix,
    const typename fragment<Use, kRows, kColumns, kDepth, T, Layout>::storage_element_type& value) {
  for (auto& element : matrix.x) element = value;
}

// An accumulator has no layout of its own, and must be given one.
template <typename Use, int kRows, int kColumns, int kDepth, typename T, typename Layout, typename Stored>
RULES_HIP_DEVICE void load_matrix_sync(fragment<Use, kRows, kColumns, kDepth, T, Layout>& matrix,
                                       const Stored* from, unsigned stride,
                                       layout_t layout = std::is_same<Layout, col_major>::value
                                                             ? mem_col_major
                                                             : mem_row_major) {
  rules_hip::warp::sync();
  for (int i = 0; i < matrix.num_elements; ++i) matrix.x[i] = from[matrix.offset(i, stride, layout)];
}

template <int kRows, int kColumns, int kDepth, typename T>
RULES_HIP_DEVICE void store_matrix_sync(T* to,
                                        const fragment<accumulator, kRows, kColumns, kDepth, T>& matrix,
                                        unsigned stride, layout_t layout) {
  rules_hip::warp::sync();
  for (int i = 0; i < matrix.num_elements; ++i) to[matrix.offset(i, stride, layout)] = matrix.x[i];
  rules_hip::warp::sync();
}

// Computes d = a * b + c. With `saturate`, a result is clamped to the finite values of its type.
template <int kRows, int kColumns, int kDepth, typename Result, typename T, typename LayoutA,
          typename LayoutB, typename Addend>
RULES_HIP_DEVICE void mma_sync(fragment<accumulator, kRows, kColumns, kDepth, Result>& d,
                               const fragment<matrix_a, kRows, kColumns, kDepth, T, LayoutA>& a,
                               const fragment<matrix_b, kRows, kColumns, kDepth, T, LayoutB>& b,
                               const fragment<accumulator, kRows, kColumns, kDepth, Addend>& c,
                               bool saturate = false) {
  using Factor = typename std::conditional<std::is_same<Result, __half>::value, float, Result>::type;
  using Sum = typename std::conditional<std::is_integral<Result>::value, long long, Factor>::type;
  const auto factor =
      [](typename fragment<matrix_a, kRows, kColumns, kDepth, T>::storage_element_type x) -> Factor {
    // The hardware ignores the bits that tf32 lacks.
    if (std::is_same<T, precision::tf32>::value)
      return __uint_as_float(__float_as_uint(static_cast<float>(x)) & ~0x1fffu);
    return static_cast<Factor>(x);
  };
  const Sum highest = std::is_same<Result, __half>::value ? 65504 : (std::numeric_limits<Factor>::max)();
  const Sum lowest = std::is_integral<Result>::value ? -highest - 1 : -highest;
  for (int i = 0; i < d.num_elements; ++i) {
    const auto column = rules_hip::warp::read_lane(b, rules_hip::warp::lane() / kRows * d.num_elements + i);
    Factor product = 0;
    for (int k = 0; k < kDepth; ++k) product += factor(a.x[k]) * factor(column.x[k]);
    Sum sum = static_cast<Sum>(c.x[i]) + product;
    if (saturate) sum = sum != sum ? 0 : sum < lowest ? lowest : sum > highest ? highest : sum;
    d.x[i] = static_cast<Result>(sum);
  }
}

}  // namespace wmma
}  // namespace nvcuda

#endif
#endif  // __CUDA_MMA_H__
