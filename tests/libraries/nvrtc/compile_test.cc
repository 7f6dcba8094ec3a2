// A program that is compiled as the test runs, with headers, options and name expressions.
#define NVRTC_GET_TYPE_NAME 1
#include <cuda.h>
#include <nvrtc.h>

#include <string>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr char kSource[] = R"(
#include "parts/twice.h"
#if !defined(__CUDACC_RTC__) || __CUDA_ARCH__ != 750
#error "the options were lost"
#endif
typedef unsigned long long uint64_t;
__device__ uint64_t* wide = static_cast<unsigned long long*>(nullptr);
namespace own {
__device__ int32_t offset = OFFSET;
template <typename T>
__global__ void count(T* out) { out[threadIdx.x] = twice(__popc(__ballot_sync(0xffffffff, 1))) + offset; }
}  // namespace own)";

std::string log_of(nvrtcProgram program) {
  size_t size;
  OK(nvrtcGetProgramLogSize(program, &size));
  std::string log(size, ' ');
  OK(nvrtcGetProgramLog(program, log.data()));
  std::printf("%s", log.c_str());
  return log;
}

void compiles_and_runs() {
  const char *header = "int twice(int x) { return 2 * x; }", *header_name = "parts/twice.h", *name;
  const char* options[] = {"-arch=compute_75", "-DOFFSET=5",      "-Dint32_t=int", "--std=c++17",
                           "-default-device",  "--use_fast_math", "-lineinfo"};
  std::string type;
  OK(nvrtcGetTypeName<float>(&type));
  const std::string expression = "own::count<" + type + ">";
  nvrtcProgram program;
  OK(nvrtcCreateProgram(&program, kSource, "count.cu", 1, &header, &header_name));
  OK(nvrtcAddNameExpression(program, expression.c_str()));
  OK(nvrtcAddNameExpression(program, "&own::offset"));
  EXPECT(nvrtcGetLoweredName(program, "&own::offset", &name) ==
         NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  const nvrtcResult result = nvrtcCompileProgram(program, std::size(options), options);
  log_of(program);
  OK(result);
  size_t size;
  OK(nvrtcGetPTXSize(program, &size));
  std::vector<char> image(size);
  OK(nvrtcGetPTX(program, image.data()));

  const Array<float> counts(64);
  float* data = counts;
  void* arguments[] = {&data};
  CUmodule module;
  CUfunction kernel;
  OK(cuModuleLoadData(&module, image.data()));
  OK(nvrtcGetLoweredName(program, expression.c_str(), &name));
  OK(cuModuleGetFunction(&kernel, module, name));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr));
  EXPECT(counts.read() == std::vector<float>(64, 69));
  OK(nvrtcGetLoweredName(program, "&own::offset", &name));
  EXPECT(name == std::string("_ZN3own6offsetE"));
  OK(nvrtcDestroyProgram(&program));
}

void says_what_is_wrong() {
  nvrtcProgram program;
  const char* option = "--no-such-option";
  OK(nvrtcCreateProgram(&program, "\n__global__ void kernel() { undeclared(); }", "broken.cu", 0, nullptr,
                        nullptr));
  EXPECT(nvrtcCompileProgram(program, 1, &option) == NVRTC_ERROR_INVALID_OPTION);
  EXPECT(log_of(program).find(option) != std::string::npos);
  EXPECT(nvrtcCompileProgram(program, 0, nullptr) == NVRTC_ERROR_COMPILATION);
  const std::string log = log_of(program);
  EXPECT(log.find("broken.cu:2") == 0 || log.find("broken.cu(2)") == 0);
  OK(nvrtcDestroyProgram(&program));
}

int main() {
  compiles_and_runs();
  says_what_is_wrong();
  return finish();
}
