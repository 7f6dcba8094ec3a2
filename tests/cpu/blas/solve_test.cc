#include "tests/cpu/blas/reference.h"

namespace {

using Doubles = std::vector<double>;
using Pointers = Buffer<double*>;

constexpr int kOrder = 3;

// Its first pivot is 0, and its two row swaps do not commute.
const Doubles kMatrix = {0, 1, 4, 2, 1, 1, 1, 3, 2};

void ExpectProduct(const View<double>& a, const Doubles& b, const Doubles& wanted) {
  const View<double> right = {b.data(), kOrder};
  for (int at = 0; at < static_cast<int>(wanted.size()); ++at) {
    EXPECT_NEAR(ProductAt(a, right, kOrder, at % kOrder, at / kOrder), wanted[at], 1e-12);
  }
}

}  // namespace

TEST(FactorizeThenSolveAndInvert) {
  Cublas blas;
  Buffer<double> lu(kMatrix), singular(Doubles{1, 2, 4, 2, 4, 8, 0, 1, 0});
  Pointers matrices(std::vector<double*>{lu.get(), singular.get()});
  Buffer<int> pivots(2 * kOrder), info(2);
  OK(cublasDgetrfBatched(blas, kOrder, matrices.get(), kOrder, pivots.get(), info.get(), 2));
  EXPECT((info.Read() == std::vector<int>{0, 2}));
  EXPECT((pivots.Read() == std::vector<int>{3, 3, 3, 3, 2, 3}));

  for (cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    const Doubles b = {1, 2, 3, -1, 0, 5};
    Buffer<double> x(b);
    Pointers solutions(std::vector<double*>{x.get()});
    int bad_parameter = 1;
    OK(cublasDgetrsBatched(blas, op, kOrder, 2, matrices.get(), kOrder, pivots.get(), solutions.get(), kOrder,
                           &bad_parameter, 1));
    OK(bad_parameter);
    ExpectProduct({kMatrix.data(), kOrder, op}, x.Read(), b);
  }

  Buffer<double> inverse(kOrder * kOrder);
  Pointers inverses(std::vector<double*>{inverse.get()});
  OK(cublasDgetriBatched(blas, kOrder, matrices.get(), kOrder, pivots.get(), inverses.get(), kOrder,
                         info.get(), 1));
  ExpectProduct({kMatrix.data(), kOrder}, inverse.Read(), {1, 0, 0, 0, 1, 0, 0, 0, 1});
}

TEST(FactorizeWithoutPivoting) {
  Cublas blas;
  Buffer<double> a(Doubles{1, 3, 2, 10});
  Pointers matrices(std::vector<double*>{a.get()});
  Buffer<int> info(1);
  OK(cublasDgetrfBatched(blas, 2, matrices.get(), 2, nullptr, info.get(), 1));
  EXPECT((a.Read() == Doubles{1, 3, 2, 4}));
}

TEST(TriangularSolvesInEveryForm) {
  Cublas blas;
  const Doubles full = {2, 1, -1, 3, 4, 2, 5, -2, 1}, b = SmallIntegers<double>(kOrder * kOrder, 4);
  const double one = 1;
  Buffer<double> a(full);
  for (int form = 0; form < 16; ++form) {
    const bool right = form & 1, upper = form & 2, transposed = form & 4, unit = form & 8;
    Doubles triangle = full;
    for (int at = 0; at < kOrder * kOrder; ++at) {
      const int above = at / kOrder - at % kOrder;
      if (above == 0 ? unit : (above > 0) != upper) triangle[at] = above == 0;
    }
    const cublasOperation_t op = transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
    Buffer<double> x(b);
    OK(cublasDtrsm(blas, right ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT,
                   upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER, op,
                   unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, kOrder, kOrder, &one, a.get(), kOrder,
                   x.get(), kOrder));
    const Doubles solution = x.Read();
    const View<double> t = {triangle.data(), kOrder, op}, s = {solution.data(), kOrder};
    for (int at = 0; at < kOrder * kOrder; ++at) {
      EXPECT_NEAR(ProductAt(right ? s : t, right ? t : s, kOrder, at % kOrder, at / kOrder), b[at], 1e-12);
    }
  }
}
