// Sweeps expressions over edge cases and random inputs, and compares a digest of each one's results with what
// an NVIDIA GPU gave. This is plain CUDA. A program built with it runs in the repository's root, and may be
// given:
//
//   --digests  print the digests: with nvcc, that makes the file to compare with
//   --values   print every result, to find the input on which two devices differ
#ifndef TESTS_CONFORMANCE_DEVICE_SWEEP_H_
#define TESTS_CONFORMANCE_DEVICE_SWEEP_H_

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "tests/conformance/expect.h"
#include "tests/conformance/device/sweep_inputs.h"

// Records an expression in a kernel that has a Recorder named `out`.
#define SWEEP(...) out.record(#__VA_ARGS__, sweep::bits(__VA_ARGS__))

// Records a function in each of the four rounding modes.
#define ALL_MODES(name, ...)                                                                   \
  SWEEP(name##_rn(__VA_ARGS__)), SWEEP(name##_rz(__VA_ARGS__)), SWEEP(name##_rd(__VA_ARGS__)), \
      SWEEP(name##_ru(__VA_ARGS__))

namespace sweep {

// The bits of a result. CUDA does not specify those of a NaN, so all NaNs are one.
template <typename T>
__device__ Bits bits(T integer) {
  return integer;
}
__device__ inline Bits bits(float x) { return x != x ? ~Bits{0} : __float_as_uint(x); }
__device__ inline Bits bits(double x) { return x != x ? ~Bits{0} : __double_as_longlong(x); }
__device__ inline Bits bits(__half x) { return bits(__half2float(x)); }
__device__ inline Bits bits(__nv_bfloat16 x) { return bits(__bfloat162float(x)); }
__device__ inline Bits bits(float2 x) { return bits(x.x) << 32 | (bits(x.y) & 0xffffffff); }
__device__ inline Bits bits(__half2 x) { return bits(__half22float2(x)); }
__device__ inline Bits bits(__nv_bfloat162 x) { return bits(__bfloat1622float2(x)); }

constexpr int kMaxExpressions = 256, kMaxText = 120;

struct Column {
  char text[kMaxText];
  Bits values[kRows];
};

// One thread's way to the results. Each expression fills the next column.
struct Recorder {
  __device__ __noinline__ void record(const char* text, Bits value) {
    for (int i = 0; row == 0 && i < kMaxText - 1 && text[i] != 0; ++i) next->text[i] = text[i];
    next++->values[row] = value;
  }

  Column* next;
  int row;
};

template <void (*kFamily)(const Inputs&, Recorder&)>
__global__ void evaluate(const Inputs* inputs, Column* columns) {
  Recorder out = {columns, static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)};
  kFamily(inputs[out.row], out);
}

class Session {
 public:
  Session(const std::string& name, int argc, char** argv) : mode_(argc == 2 ? argv[1] : "") {
    std::ifstream file("tests/conformance/device/testdata/" + name + ".digests");
    for (std::string digest, text; file >> digest >> std::ws && std::getline(file, text);)
      wanted_[text] = digest;
    const std::vector<Inputs> inputs = make_inputs();
    OK(cudaMalloc(&inputs_, kRows * sizeof(Inputs)));
    OK(cudaMalloc(&columns_, kMaxExpressions * sizeof(Column)));
    OK(cudaMemcpy(inputs_, inputs.data(), kRows * sizeof(Inputs), cudaMemcpyHostToDevice));
  }

  template <void (*kFamily)(const Inputs&, Recorder&)>
  void run(const std::string& family) {
    std::vector<Column> columns(kMaxExpressions);
    OK(cudaMemset(columns_, 0, columns.size() * sizeof(Column)));
    evaluate<kFamily><<<kRows / 64, 64>>>(inputs_, columns_);
    OK(cudaGetLastError());
    OK(cudaMemcpy(columns.data(), columns_, columns.size() * sizeof(Column), cudaMemcpyDeviceToHost));
    for (const Column& column : columns) {
      if (column.text[0] != 0) judge(family + ":" + without_spaces(column.text), column);
    }
  }

  int finish() {
    if (printing()) wanted_.clear();
    for (const auto& entry : wanted_) std::printf("FAILED %s: not computed\n", entry.first.c_str());
    OK(cudaFree(inputs_));
    OK(cudaFree(columns_));
    failures += wanted_.size();
    return printing() ? 0 : ::finish();
  }

 private:
  bool printing() const { return mode_ == "--digests" || mode_ == "--values"; }

  // Preprocessors differ in where they leave spaces.
  static std::string without_spaces(const char* text) {
    std::string result;
    for (; *text != 0; ++text) result.append(*text != ' ', *text);
    return result;
  }

  void judge(const std::string& name, const Column& column) {
    Bits hash = 0;
    for (int row = 0; row < kRows; ++row) {
      hash = scramble(hash + column.values[row]);
      if (mode_ == "--values") std::printf("%s %d %llx\n", name.c_str(), row, column.values[row]);
    }
    char digest[17];
    std::snprintf(digest, sizeof digest, "%016llx", hash);
    if (mode_ == "--digests") std::printf("%s %s\n", digest, name.c_str());
    if (printing()) return;
    if (wanted_[name] != digest) {
      std::printf("FAILED %s: digest %s, wanted '%s'\n", name.c_str(), digest, wanted_[name].c_str());
      ++failures;
    }
    wanted_.erase(name);
  }

  const std::string mode_;
  std::map<std::string, std::string> wanted_;
  Inputs* inputs_ = nullptr;
  Column* columns_ = nullptr;
};

}  // namespace sweep

#endif  // TESTS_CONFORMANCE_DEVICE_SWEEP_H_
