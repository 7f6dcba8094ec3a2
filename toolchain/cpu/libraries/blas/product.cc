#include "toolchain/cpu/libraries/blas/product.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <type_traits>
#include <vector>

#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/narrow_float.h"

namespace rules_hip::cpu::blas {
namespace {

// One thread computes a tile of the result, from slices of the operands that are copied, converted and laid
// out so that they stay in its cache. The innermost loop keeps a panel of the tile in twelve AVX registers.
constexpr int64_t kTileSide = 192;
constexpr int64_t kSliceDepth = 256;
constexpr int64_t kPanelColumns = 6;
template <typename T>
constexpr int64_t kPanelRows = 64 / sizeof(T);

// Below this many multiplications, starting a thread costs more than it saves.
constexpr double kWorkPerThread = 1 << 22;

int64_t DivideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

struct Range {
  int64_t start;
  int64_t size;
};

// Copies a block of `matrix` as panels of `width` rows, each one column after another, padded with zeros.
template <typename T, typename Read>
void PackWith(const Read& read, Range rows, Range depth, int64_t width, T* out) {
  for (int64_t first = 0; first < rows.size; first += width) {
    const int64_t present = std::min(width, rows.size - first);
    for (int64_t k = 0; k < depth.size; ++k, out += width) {
      for (int64_t i = 0; i < present; ++i) out[i] = read(rows.start + first + i, depth.start + k);
      for (int64_t i = present; i < width; ++i) out[i] = T{};
    }
  }
}

template <typename T>
void Pack(const Matrix& m, Range rows, Range depth, int64_t width, T* out) {
  const auto pack = [&](const auto& read) { PackWith(read, rows, depth, width, out); };
  const auto* bits = static_cast<const uint16_t*>(m.data);
  if constexpr (std::is_same_v<T, Scalar>) {
    pack([m](int64_t i, int64_t k) { return m.Get(i, k); });
  } else if constexpr (std::is_same_v<T, double>) {
    pack([m](int64_t i, int64_t k) { return m.Get(i, k).re; });
  } else if (ChecksLibraryAccesses()) {
    pack([m](int64_t i, int64_t k) { return static_cast<T>(m.Get(i, k).re); });
  } else if (m.type == HIP_R_16F) {
    pack([m, bits](int64_t i, int64_t k) { return HalfToFloat(bits[m.Index(i, k)]); });
  } else if (m.type == HIP_R_16BF) {
    pack([m, bits](int64_t i, int64_t k) { return Bfloat16ToFloat(bits[m.Index(i, k)]); });
  } else {
    pack([m](int64_t i, int64_t k) { return static_cast<const float*>(m.data)[m.Index(i, k)]; });
  }
}

// Adds the product of two panels to `sums`, whose columns are kTileSide apart.
template <typename T>
__attribute__((always_inline)) inline void AddRealPanel(const T* a, const T* b, int64_t depth, T* sums) {
  typedef T Lanes __attribute__((vector_size(32), aligned(sizeof(T)), may_alias));
  Lanes low[kPanelColumns] = {};
  Lanes high[kPanelColumns] = {};
  for (int64_t k = 0; k < depth; ++k, a += kPanelRows<T>, b += kPanelColumns) {
    const Lanes* column = reinterpret_cast<const Lanes*>(a);
#pragma GCC unroll 6
    for (int j = 0; j < kPanelColumns; ++j) {
      low[j] += column[0] * b[j];
      high[j] += column[1] * b[j];
    }
  }
#pragma GCC unroll 6
  for (int j = 0; j < kPanelColumns; ++j) {
    Lanes* column = reinterpret_cast<Lanes*>(sums + j * kTileSide);
    column[0] += low[j];
    column[1] += high[j];
  }
}

template <typename T>
__attribute__((target("avx2,fma"))) void AddPanelWithAvx(const T* a, const T* b, int64_t depth, T* sums) {
  AddRealPanel(a, b, depth, sums);
}

template <typename T>
void AddPanel(const T* a, const T* b, int64_t depth, T* sums) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return AddPanelWithAvx(a, b, depth, sums);
  AddRealPanel(a, b, depth, sums);
}

void AddPanel(const Scalar* a, const Scalar* b, int64_t depth, Scalar* sums) {
  for (int64_t k = 0; k < depth; ++k, a += kPanelRows<Scalar>, b += kPanelColumns) {
    for (int j = 0; j < kPanelColumns; ++j) {
      for (int i = 0; i < kPanelRows<Scalar>; ++i)
        sums[j * kTileSide + i] = sums[j * kTileSide + i] + a[i] * b[j];
    }
  }
}

template <typename T>
class TileWorker {
 public:
  void Compute(const Matrix& a, const Matrix& b, Range rows, Range columns, int64_t depth) {
    const int64_t padded_rows = DivideUp(rows.size, kPanelRows<T>) * kPanelRows<T>;
    const int64_t padded_columns = DivideUp(columns.size, kPanelColumns) * kPanelColumns;
    sums_.assign(padded_columns * kTileSide, T{});
    for (int64_t k = 0; k < depth; k += kSliceDepth) {
      const Range slice = {k, std::min(kSliceDepth, depth - k)};
      a_.resize(padded_rows * slice.size);
      b_.resize(padded_columns * slice.size);
      Pack(a, rows, slice, kPanelRows<T>, a_.data());
      Pack(b.Transposed(), columns, slice, kPanelColumns, b_.data());
      for (int64_t j = 0; j < columns.size; j += kPanelColumns) {
        for (int64_t i = 0; i < rows.size; i += kPanelRows<T>) {
          AddPanel(&a_[i * slice.size], &b_[j * slice.size], slice.size, &sums_[j * kTileSide + i]);
        }
      }
    }
  }

  Scalar Sum(int64_t row, int64_t column) const { return Scalar{sums_[column * kTileSide + row]}; }

 private:
  std::vector<T> a_;
  std::vector<T> b_;
  std::vector<T> sums_;
};

void OnThreads(int64_t count, const std::function<void()>& work) {
  std::vector<std::thread> helpers;
  for (int64_t i = 1; i < count; ++i) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
}

template <typename T>
void MultiplyIn(const Batch& a, const Batch& b, int64_t count, int64_t depth, const ProductSink& sink) {
  const int64_t m = a.shape().rows;
  const int64_t n = b.shape().columns;
  const int64_t down = DivideUp(m, kTileSide);
  const int64_t across = DivideUp(n, kTileSide);
  const int64_t tiles = down * across * count;
  const double worth = static_cast<double>(m) * n * depth * count / kWorkPerThread;
  std::atomic<int64_t> next{0};
  OnThreads(static_cast<int64_t>(std::min<double>({worth, 1.0 * tiles, 1.0 * LibraryThreads()})), [&] {
    TileWorker<T> worker;
    for (int64_t tile = next++; tile < tiles; tile = next++) {
      const int64_t index = tile / (down * across);
      const int64_t row = tile % down * kTileSide;
      const int64_t column = tile / down % across * kTileSide;
      const Range rows = {row, std::min(kTileSide, m - row)};
      const Range columns = {column, std::min(kTileSide, n - column)};
      worker.Compute(a[index], b[index], rows, columns, depth);
      for (int64_t j = 0; j < columns.size; ++j) {
        for (int64_t i = 0; i < rows.size; ++i) sink(index, row + i, column + j, worker.Sum(i, j));
      }
    }
  });
}

bool FitsFloat(hipDataType type) { return type == HIP_R_16F || type == HIP_R_16BF || type == HIP_R_32F; }

}  // namespace

void Multiply(const Batch& a, const Batch& b, int64_t count, bool zero, const ProductSink& sink) {
  const int64_t depth = zero ? 0 : a.shape().columns;
  const hipDataType a_type = a.shape().type;
  const hipDataType b_type = b.shape().type;
  if (IsComplex(a_type) || IsComplex(b_type)) return MultiplyIn<Scalar>(a, b, count, depth, sink);
  if (FitsFloat(a_type) && FitsFloat(b_type)) return MultiplyIn<float>(a, b, count, depth, sink);
  // A double also holds every sum of 8-bit products exactly.
  MultiplyIn<double>(a, b, count, depth, sink);
}

}  // namespace rules_hip::cpu::blas
