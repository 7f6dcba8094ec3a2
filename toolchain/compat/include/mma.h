// CUDA's warp matrix functions, on the matrix cores of the GPUs that have them.
//
// CUDA does not say which elements a lane holds, but programs count on it, so they are where NVIDIA has them.
// With RULES_HIP_MATRIX_ANY_LAYOUT they are where the GPU multiplies them. The driver defines that for a
// source that cannot tell the difference: see toolchain/driver/dialect/fragments.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#ifdef __HIP__
#include <rules_hip/matrix/nvidia.h>
#include <rules_hip/matrix/quads.h>
#include <rules_hip/matrix/tiles.h>

namespace rules_hip {
namespace matrix {

#ifdef RULES_HIP_MATRIX_ANY_LAYOUT
constexpr bool kSquareAIsWide = false;
template <int kWide, int kNarrow, int kDepth, typename T>
using Product = typename std::conditional<RULES_HIP_RDNA != 0 && kDepth == 16, Tiles<kWide, kNarrow>,
                                          Quads<kWide, kNarrow, kDepth>>::type;
#else
constexpr bool kSquareAIsWide = true;
template <int kWide, int kNarrow, int kDepth, typename T>
using Product = AsOnNvidia<kWide, kNarrow, kDepth, T>;
#endif

// What a lane holds of a matrix. The driver knows these two by name. All Sums of one count share a layout.
template <typename T, int kCount>
struct alignas(8) Sums {
  T x[kCount];
};
template <typename T, int kCount>
struct alignas(8) Elements {
  T x[kCount];
};

// How one matrix of a product is spread over the lanes.
template <bool kIsSum, bool kIsA, int kRows, int kColumns, int kDepth, typename T>
struct Spread {
  static constexpr bool kAIsWide = kRows == kColumns ? kSquareAIsWide : kRows > kColumns;
  static constexpr bool kLinesAreRows = kIsSum ? kAIsWide : kIsA, kIsWide = kIsA == kAIsWide;
  using Whole = Product<kAIsWide ? kRows : kColumns, kAIsWide ? kColumns : kRows, kDepth, T>;

  static constexpr int kCount = kIsSum    ? Whole::kSums
                                : kIsWide ? Whole::kWideElements
                                          : Whole::kNarrowElements;
  using Element = T;
  using Held = typename std::conditional<kIsSum && kRows == kColumns && kDepth != 8, Sums<T, kCount>,
                                         Elements<T, kCount>>::type;

  // Where this lane's element `i` is in the matrix in memory.
  RULES_HIP_DEVICE static size_t offset(int i, size_t stride, bool by_rows) {
    const auto at = kIsSum ? Whole::sum(i) : kIsWide ? Whole::wide(i) : Whole::narrow(i);
    return kLinesAreRows == by_rows ? at.line * stride + at.along : at.along * stride + at.line;
  }
};

// What a saturating product makes of its sums. Those of integers start at zero, and get their addends here.
RULES_HIP_DEVICE int saturated(int sum, int addend, int) {
  return __builtin_elementwise_add_sat(sum, addend);
}
template <typename Sum, typename Addend, typename Result>
RULES_HIP_DEVICE Sum saturated(Sum sum, Addend, Result) {
  const Sum highest = std::is_same<Result, __half>::value ? 65504 : (std::numeric_limits<Sum>::max)();
  return sum != sum ? 0 : sum < -highest ? -highest : sum > highest ? highest : sum;
}

// The hardware ignores the bits that tf32 lacks. No other factor is stored as a float.
RULES_HIP_DEVICE float significant(float x) { return __uint_as_float(__float_as_uint(x) & ~0x1fffu); }
template <typename T>
RULES_HIP_DEVICE T significant(T x) {
  return x;
}

}  // namespace matrix
}  // namespace rules_hip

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

// Not part of CUDA's interface.
template <typename Use, int kRows, int kColumns, int kDepth, typename T>
using __spread = rules_hip::matrix::Spread<
    std::is_same<Use, accumulator>::value, std::is_same<Use, matrix_a>::value, kRows, kColumns, kDepth,
    typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type>;

template <typename Use, int kRows, int kColumns, int kDepth, typename T, typename Layout = void>
struct fragment : __spread<Use, kRows, kColumns, kDepth, T>::Held {
  static_assert(!RULES_HIP_COMPAT_NATIVE || sizeof(T*) == 0,
                "nvcuda::wmma needs 32-lane warps. Set compat = \"warp32\" on this target, or use rocWMMA.");

  using element_type = T;
  using storage_element_type = typename __spread<Use, kRows, kColumns, kDepth, T>::Element;
  static constexpr int num_elements = __spread<Use, kRows, kColumns, kDepth, T>::kCount,
                       num_storage_elements = num_elements;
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
  using Spread = __spread<Use, kRows, kColumns, kDepth, T>;
  rules_hip::warp::sync();
#pragma unroll
  for (int i = 0; i < Spread::kCount; ++i)
    matrix.x[i] = from[Spread::offset(i, stride, layout == mem_row_major)];
}

template <int kRows, int kColumns, int kDepth, typename T>
RULES_HIP_DEVICE void store_matrix_sync(T* to,
                                        const fragment<accumulator, kRows, kColumns, kDepth, T>& matrix,
                                        unsigned stride, layout_t layout) {
  using Spread = __spread<accumulator, kRows, kColumns, kDepth, T>;
  rules_hip::warp::sync();
#pragma unroll
  for (int i = 0; i < Spread::kCount; ++i)
    to[Spread::offset(i, stride, layout == mem_row_major)] = matrix.x[i];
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
  namespace matrix = rules_hip::matrix;
  using A = __spread<matrix_a, kRows, kColumns, kDepth, T>;
  using Sum = typename std::conditional<std::is_same<Result, __half>::value, float, Result>::type;
  auto rows = a;
  auto columns = b;
  if (std::is_same<T, precision::tf32>::value) {
    for (auto& element : rows.x) element = matrix::significant(element);
    for (auto& element : columns.x) element = matrix::significant(element);
  }
  Sum sums[A::Whole::kSums];
#pragma unroll
  for (int i = 0; i < d.num_elements; ++i) {
    sums[i] = saturate && std::is_integral<Sum>::value ? 0 : static_cast<Sum>(c.x[i]);
  }
  A::Whole::accumulate(A::kIsWide ? columns.x : rows.x, A::kIsWide ? rows.x : columns.x, sums);
#pragma unroll
  for (int i = 0; i < d.num_elements; ++i) {
    d.x[i] = static_cast<Result>(saturate ? matrix::saturated(sums[i], c.x[i], Result()) : sums[i]);
  }
}

}  // namespace wmma
}  // namespace nvcuda

#endif
#endif  // __CUDA_MMA_H__
