#include "tests/cpu/blas/reference.h"
#include "tests/cpu/harness/streams.h"

using Floats = std::vector<float>;

TEST(AxpyScalCopyAndSwapFollowTheirIncrements) {
  Cublas blas;
  Buffer<float> x(Floats{1, 2, 3}), y(Floats{10, 0, 20, 0, 30});
  const float two = 2;
  OK(cublasSaxpy(blas, 3, &two, x.get(), -1, y.get(), 2));
  EXPECT((y.Read() == Floats{16, 0, 24, 0, 32}));
  OK(cublasSscal(blas, 2, &two, y.get(), 4));
  OK(cublasScopy(blas, 2, x.get(), 1, y.get() + 1, 2));
  EXPECT((y.Read() == Floats{32, 1, 24, 2, 64}));
  OK(cublasSswap(blas, 2, x.get(), 2, y.get(), 1));
  EXPECT((x.Read() == Floats{32, 2, 1}));
  EXPECT((y.Read() == Floats{1, 3, 24, 2, 64}));
}

TEST(Reductions) {
  Cublas blas;
  Buffer<double> x(std::vector<double>{2, -4, 1, 4, -1}), huge(std::vector<double>{3e200, 4e200});
  double result = 0;
  int place = 0;
  OK(cublasDdot(blas, 2, x.get(), 1, x.get() + 2, 1, &result));
  EXPECT_EQ(result, -14);
  OK(cublasDasum(blas, 5, x.get(), 1, &result));
  EXPECT_EQ(result, 12);
  OK(cublasDnrm2(blas, 2, huge.get(), 1, &result));
  EXPECT_NEAR(result, 5e200, 1e186);
  OK(cublasIdamax(blas, 5, x.get(), 1, &place));
  EXPECT_EQ(place, 2);
  OK(cublasIdamin(blas, 5, x.get(), 1, &place));
  EXPECT_EQ(place, 3);
  OK(cublasIdamax(blas, 0, x.get(), 1, &place));
  EXPECT_EQ(place, 0);
}

TEST(ComplexDotsDifferByTheConjugate) {
  Cublas blas;
  Buffer<cuComplex> x(std::vector<cuComplex>{make_cuComplex(1, 2), make_cuComplex(3, 4)});
  cuComplex result;
  OK(cublasCdotu(blas, 1, x.get(), 1, x.get() + 1, 1, &result));
  EXPECT(result.x == -5 && result.y == 10);
  OK(cublasCdotc(blas, 1, x.get(), 1, x.get() + 1, 1, &result));
  EXPECT(result.x == 11 && result.y == -2);
}

TEST(Rotations) {
  Cublas blas;
  float a = 3, b = 4, c = 0, s = 0;
  OK(cublasSrotg(blas, &a, &b, &c, &s));
  EXPECT_NEAR(a, 5, 1e-6);
  EXPECT_NEAR(b, 1 / 0.6, 1e-6);
  Buffer<float> pair(Floats{3, 4});
  OK(cublasSrot(blas, 1, pair.get(), 1, pair.get() + 1, 1, &c, &s));
  EXPECT_NEAR(pair.Read()[0], 5, 1e-6);
  EXPECT_NEAR(pair.Read()[1], 0, 1e-6);

  const Floats wanted[] = {{2 + 4 * 10, 3 + 5 * 10}, {1 + 4 * 10, 3 + 10}, {2 + 10, -1 + 5 * 10}};
  for (int flag = -1; flag <= 1; ++flag) {
    Buffer<float> xy(Floats{1, 10});
    const float param[] = {static_cast<float>(flag), 2, 3, 4, 5};
    OK(cublasSrotm(blas, 1, xy.get(), 1, xy.get() + 1, 1, param));
    EXPECT(xy.Read() == wanted[flag + 1]);
  }
}

TEST(AReplayedGraphReadsDeviceFactorsAgain) {
  Cublas blas;
  OwnStream stream;
  Buffer<float> x(Floats{1, 1}), factor(1);
  OK(cublasSetStream(blas, stream));
  OK(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasSasum(blas, 2, x.get(), 1, factor.get()));
  OK(cublasSscal(blas, 2, factor.get(), x.get(), 1));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  EXPECT_EQ(x.Read()[0], 1);
  OK(cudaGraphLaunch(exec, stream));
  OK(cudaGraphLaunch(exec, stream));
  EXPECT_EQ(x.Read()[0], 8);
  OK(cudaGraphExecDestroy(exec));
  OK(cudaGraphDestroy(graph));
}

TEST(TransfersSkipByTheirIncrements) {
  Buffer<float> on_device(4);
  Floats host = {1, 2};
  OK(cublasSetVector(2, sizeof(float), host.data(), 1, on_device.get(), 3));
  EXPECT((on_device.Read() == Floats{1, 0, 0, 2}));
  OK(cublasGetMatrix(1, 2, sizeof(float), on_device.get() + 1, 2, host.data(), 1));
  EXPECT((host == Floats{0, 2}));
}
