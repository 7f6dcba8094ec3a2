// cuFFT against the transform's definition.
#include <cufftXt.h>

#include <complex>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

using Complex = std::complex<double>;

Complex sample(int i) { return {i * 7 % 11 - 5.0, i * 5 % 7 - 3.0}; }

// Element `at` of the forward transform of a packed array, which starts at sample `first`.
Complex forward(const Ints& sizes, int first, int at, bool real) {
  int count = 1;
  for (const int size : sizes) count *= size;
  Complex sum;
  for (int i = 0; i < count; ++i) {
    double turns = 0;
    for (int axis = sizes.size() - 1, a = i, b = at; axis >= 0; a /= sizes[axis], b /= sizes[axis], --axis) {
      turns += 1.0 * (a % sizes[axis]) * (b % sizes[axis]) / sizes[axis];
    }
    sum += (real ? sample(first + i).real() : sample(first + i)) * std::polar(1.0, -2 * M_PI * turns);
  }
  return sum;
}

template <typename T>
bool holds(const std::vector<T>& parts, int index, Complex want, double tolerance = 2e-3) {
  return std::abs(Complex(parts[2 * index], parts[2 * index + 1]) - want) < tolerance;
}

void complex_in_place(Ints sizes, int count, int batch) {
  std::vector<double> parts;
  for (int i = 0; i < count * batch; ++i) parts.insert(parts.end(), {sample(i).real(), sample(i).imag()});
  const Array<double> data(parts);
  auto* items = reinterpret_cast<cufftDoubleComplex*>(data.data());
  cufftHandle plan;
  // Without an embedding, the strides mean nothing.
  OK(cufftPlanMany(&plan, sizes.size(), sizes.data(), nullptr, 1, 0, nullptr, 1, 0, CUFFT_Z2Z, batch));
  OK(cufftExecZ2Z(plan, items, items, CUFFT_FORWARD));
  parts = data.read();
  for (int i = 0; i < count * batch; ++i)
    EXPECT(holds(parts, i, forward(sizes, i / count * count, i % count, false), 1e-9));
  OK(cufftXtExec(plan, items, items, CUFFT_INVERSE));
  parts = data.read();
  for (int i = 0; i < count * batch; ++i) EXPECT(holds(parts, i, 1.0 * count * sample(i), 1e-9));
  OK(cufftDestroy(plan));
}

// In place, each real row is padded to the length of its result.
void real_there_and_back(int rows, int columns, bool in_place) {
  const int half = columns / 2 + 1, pitch = in_place ? 2 * half : columns;
  std::vector<float> reals(rows * pitch);
  for (int i = 0; i < rows * columns; ++i) reals[i / columns * pitch + i % columns] = sample(i).real();
  const Array<float> signal(reals), apart(2 * rows * half);
  const Array<float>& spectrum = in_place ? signal : apart;
  cufftHandle there, back;
  size_t work;
  OK(cufftPlan2d(&there, rows, columns, CUFFT_R2C));
  OK(cufftCreate(&back));
  OK(cufftMakePlan2d(back, rows, columns, CUFFT_C2R, &work));
  OK(cufftExecR2C(there, signal, reinterpret_cast<cufftComplex*>(spectrum.data())));
  const std::vector<float> parts = spectrum.read();
  for (int i = 0; i < rows * half; ++i)
    EXPECT(holds(parts, i, forward({rows, columns}, 0, i / half * columns + i % half, true)));
  OK(cufftExecC2R(back, reinterpret_cast<cufftComplex*>(spectrum.data()), signal));
  reals = signal.read();
  for (int i = 0; i < rows * columns; ++i) {
    EXPECT(std::fabs(reals[i / columns * pitch + i % columns] - rows * columns * sample(i).real()) < 2e-3);
  }
  OK(cufftDestroy(there));
  OK(cufftDestroy(back));
}

// Two interleaved inputs of 3 by 4 in rows of 5, to outputs in rows of 6 that leave gaps alone.
void strided_in_a_graph() {
  int sizes[] = {3, 4}, in_rows[] = {3, 5}, out_rows[] = {3, 6};
  const auto out_index = [](int i) { return i / 12 * 20 + i % 12 / 4 * 6 + i % 4; };
  std::vector<float> parts(2 * 30);
  for (int i = 0; i < 24; ++i) {
    const int index = i / 12 + 2 * (i % 12 / 4 * 5 + i % 4);
    parts[2 * index] = sample(i).real(), parts[2 * index + 1] = sample(i).imag();
  }
  const Array<float> in(parts), out(std::vector<float>(2 * 40, 99));
  cufftHandle plan;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  OK(cufftPlanMany(&plan, 2, sizes, in_rows, 2, 1, out_rows, 1, 20, CUFFT_C2C, 2));
  OK(cudaStreamCreate(&stream));
  OK(cufftSetStream(plan, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cufftExecC2C(plan, reinterpret_cast<cufftComplex*>(in.data()),
                  reinterpret_cast<cufftComplex*>(out.data()), CUFFT_FORWARD));
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(out.read()[0] == 99);
  OK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  OK(cudaGraphLaunch(runnable, stream));
  parts = out.read();
  for (int i = 0; i < 24; ++i)
    EXPECT(holds(parts, out_index(i), forward({3, 4}, i / 12 * 12, i % 12, false)));
  EXPECT(holds(parts, 4, {99, 99}) && holds(parts, 19, {99, 99}));
  OK(cufftDestroy(plan));
}

int main() {
  complex_in_place({1}, 1, 1);
  complex_in_place({127}, 127, 2);
  complex_in_place({2, 3, 5}, 30, 2);
  for (const bool in_place : {false, true}) {
    real_there_and_back(3, 8, in_place);
    real_there_and_back(4, 7, in_place);
  }
  strided_in_a_graph();

  cufftHandle plan;
  EXPECT(cufftPlan1d(&plan, 0, CUFFT_C2C, 1) == CUFFT_INVALID_SIZE);
  int version = 0, major = -1;
  OK(cufftGetVersion(&version));
  OK(cufftGetProperty(MAJOR_VERSION, &major));
  EXPECT(version > 0 && major > 0);
  return finish();
}
