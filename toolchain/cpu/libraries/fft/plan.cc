// hipFFT's plans.
#include <hipfft/hipfft-version.h>
#include <hipfft/hipfft.h>
#include <hipfft/hipfftXt.h>

#include <mutex>
#include <optional>
#include <set>

#include "toolchain/cpu/libraries/call/call.h"
#include "toolchain/cpu/libraries/call/scalar.h"
#include "toolchain/cpu/libraries/fft/transform.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::fft;

namespace {

struct Codes {
  using Status = hipfftResult;
  static constexpr char kTitle[] = "hipFFT";
  static constexpr Status kInvalidValue = HIPFFT_INVALID_VALUE, kNotSupported = HIPFFT_NOT_IMPLEMENTED,
                          kOutOfMemory = HIPFFT_ALLOC_FAILED, kExecutionFailed = HIPFFT_EXEC_FAILED;
};

using Api = Frame<Codes>;
using Types = std::pair<hipDataType, hipDataType>;

Types TypesOf(hipfftType type) {
  switch (type) {
    case HIPFFT_R2C:
      return {HIP_R_32F, HIP_C_32F};
    case HIPFFT_C2R:
      return {HIP_C_32F, HIP_R_32F};
    case HIPFFT_C2C:
      return {HIP_C_32F, HIP_C_32F};
    case HIPFFT_D2Z:
      return {HIP_R_64F, HIP_C_64F};
    case HIPFFT_Z2D:
      return {HIP_C_64F, HIP_R_64F};
    case HIPFFT_Z2Z:
      return {HIP_C_64F, HIP_C_64F};
  }
  Api::Fail(HIPFFT_INVALID_TYPE);
}

// What the caller says of the input or the output. With no `embedding`, it is packed.
struct Side {
  hipDataType type;
  std::vector<int64_t> embedding = {};
  int64_t stride = 1, distance = 0;
};

struct Problem {
  Layout LayoutOf(const Side& side, bool in_place) const {
    Layout layout{side.type, {sizes.begin(), sizes.end()}, std::vector<int64_t>(sizes.size()), side.distance};
    const int64_t half = sizes.back() / 2 + 1;
    const bool is_real = !IsComplex(side.type);
    if (!is_real && (!IsComplex(in.type) || !IsComplex(out.type))) layout.shape.back() = half;
    std::vector<int64_t> embedding = side.embedding;
    if (embedding.empty()) {
      embedding.assign(layout.shape.begin(), layout.shape.end());
      if (is_real && in_place) embedding.back() = 2 * half;
    }
    int64_t step = side.stride;
    for (size_t axis = sizes.size(); axis-- > 0; step *= embedding[axis]) layout.strides[axis] = step;
    if (side.embedding.empty()) layout.distance = step;
    return layout;
  }

  std::vector<int64_t> sizes;
  Side in, out;
  int64_t batch;
};

Problem Checked(Problem problem) {
  Api::Require(problem.batch > 0, HIPFFT_INVALID_SIZE);
  for (const int64_t size : problem.sizes) Api::Require(size > 0, HIPFFT_INVALID_SIZE);
  for (const Side* side : {&problem.in, &problem.out}) {
    if (side->type == HIP_R_16F || ElementSize(side->type) == 0)
      Api::FailUnimplemented("a transform in half precision");
    Api::Require(side->stride > 0 && side->distance >= 0);
  }
  return problem;
}

Problem Simple(std::vector<int64_t> sizes, hipfftType type, int batch = 1) {
  return Checked({std::move(sizes), {TypesOf(type).first}, {TypesOf(type).second}, batch});
}

template <typename Int>
Problem Many(int rank, Int* sizes, Int* in, Int in_stride, Int in_distance, Int* out, Int out_stride,
             Int out_distance, Types types, Int batch) {
  Api::Require(rank >= 1 && rank <= 3 && sizes != nullptr, HIPFFT_INVALID_SIZE);
  Problem problem{{sizes, sizes + rank}, {types.first}, {types.second}, batch};
  if (in != nullptr && out != nullptr) {
    problem.in = {types.first, {in, in + rank}, in_stride, in_distance};
    problem.out = {types.second, {out, out + rank}, out_stride, out_distance};
  }
  return Checked(problem);
}

}  // namespace

namespace rules_hip::cpu {
int UnimplementedFft(const char* function) { return Api::Unimplemented(function); }
}  // namespace rules_hip::cpu

struct hipfftHandle_t {
  std::optional<Problem> problem;
  hipStream_t stream = nullptr;
};

namespace {

// cuFFT's handles are numbers, so programs destroy one twice, or one that they never made, and go on.
std::mutex plans_mutex;
std::set<hipfftHandle>& plans = *new std::set<hipfftHandle>;

hipfftHandle_t& GetPlan(hipfftHandle plan) {
  const std::lock_guard lock(plans_mutex);
  Api::Require(plans.count(plan) != 0, HIPFFT_INVALID_PLAN);
  return *plan;
}

hipfftHandle NewPlan(std::optional<Problem> problem) {
  const std::lock_guard lock(plans_mutex);
  return *plans.insert(new hipfftHandle_t{std::move(problem)}).first;
}

// No transform here needs a work area.
void SetWorkSize(size_t* size) {
  if (size != nullptr) *size = 0;
}

hipfftResult Execute(hipfftHandle handle, std::optional<hipfftType> type, void* from, void* to,
                     int direction) {
  return Api::Call([&] {
    const hipfftHandle_t& plan = GetPlan(handle);
    Api::Require(plan.problem.has_value(), HIPFFT_INVALID_PLAN);
    const Problem& problem = *plan.problem;
    const Layout in = problem.LayoutOf(problem.in, from == to),
                 out = problem.LayoutOf(problem.out, from == to);
    Api::Require(!type || TypesOf(*type) == Types(in.type, out.type));
    Api::Require(in.type != out.type || direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD);
    Api::RequireRange(from, in.Bytes(problem.batch));
    Api::RequireRange(to, out.Bytes(problem.batch));
    Api::Enqueue(plan.stream, [=, batch = problem.batch] {
      Transform(in, from, out, to, batch, direction == HIPFFT_FORWARD);
    });
  });
}

}  // namespace

// Each way to describe a problem comes in these functions. The macro's last arguments are its parameters.
#define RULES_HIP_MAKE(Make, GetSize, made, ...)                                     \
  hipfftResult Make(hipfftHandle plan, __VA_ARGS__) {                                \
    return Api::Call([&] { GetPlan(plan).problem = made, SetWorkSize(work_size); }); \
  }                                                                                  \
  hipfftResult GetSize(hipfftHandle plan, __VA_ARGS__) {                             \
    return Api::Call([&] { GetPlan(plan), made, SetWorkSize(work_size); });          \
  }
#define RULES_HIP_PLAN(Suffix, made, ...)                                                             \
  RULES_HIP_MAKE(hipfftMakePlan##Suffix, hipfftGetSize##Suffix, made, __VA_ARGS__, size_t* work_size) \
  hipfftResult hipfftPlan##Suffix(hipfftHandle* plan, __VA_ARGS__) {                                  \
    return Api::Call([&] { Api::Deref(plan) = NewPlan(made); });                                      \
  }                                                                                                   \
  hipfftResult hipfftEstimate##Suffix(__VA_ARGS__, size_t* work_size) {                               \
    return Api::Call([&] { made, SetWorkSize(work_size); });                                          \
  }
#define RULES_HIP_MANY(types) \
  Many(rank, sizes, in, in_stride, in_distance, out, out_stride, out_distance, types, batch)
#define RULES_HIP_SIDE(Int, side) Int *side, Int side##_stride, Int side##_distance

RULES_HIP_PLAN(1d, Simple({x}, type, batch), int x, hipfftType type, int batch)
RULES_HIP_PLAN(2d, Simple({x, y}, type), int x, int y, hipfftType type)
RULES_HIP_PLAN(3d, Simple({x, y, z}, type), int x, int y, int z, hipfftType type)
RULES_HIP_PLAN(Many, RULES_HIP_MANY(TypesOf(type)), int rank, int* sizes, RULES_HIP_SIDE(int, in),
               RULES_HIP_SIDE(int, out), hipfftType type, int batch)
RULES_HIP_MAKE(hipfftMakePlanMany64, hipfftGetSizeMany64, RULES_HIP_MANY(TypesOf(type)), int rank,
               long long* sizes, RULES_HIP_SIDE(long long, in), RULES_HIP_SIDE(long long, out),
               hipfftType type, long long batch, size_t* work_size)
RULES_HIP_MAKE(hipfftXtMakePlanMany, hipfftXtGetSizeMany, RULES_HIP_MANY(Types(in_type, out_type)), int rank,
               long long* sizes, RULES_HIP_SIDE(long long, in), hipDataType in_type,
               RULES_HIP_SIDE(long long, out), hipDataType out_type, long long batch, size_t* work_size,
               hipDataType)

hipfftResult hipfftCreate(hipfftHandle* plan) {
  return Api::Call([&] { Api::Deref(plan) = NewPlan(std::nullopt); });
}

// A refusal spoils no result, and so is not noted.
hipfftResult hipfftDestroy(hipfftHandle plan) {
  const std::lock_guard lock(plans_mutex);
  if (plans.erase(plan) == 0) return HIPFFT_INVALID_PLAN;
  delete plan;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftGetSize(hipfftHandle plan, size_t* work_size) {
  return Api::Call([&] { GetPlan(plan), SetWorkSize(work_size); });
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int) {
  return Api::Call([&] { GetPlan(plan); });
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void*) {
  return Api::Call([&] { GetPlan(plan); });
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream) {
  return Api::Call([&] { GetPlan(plan).stream = stream; });
}

hipfftResult hipfftXtExec(hipfftHandle plan, void* in, void* out, int direction) {
  return Execute(plan, std::nullopt, in, out, direction);
}

#define RULES_HIP_EXECUTE(C, R, Complex, Real)                                                    \
  hipfftResult hipfftExec##C##2##C(hipfftHandle plan, Complex* in, Complex* out, int direction) { \
    return Execute(plan, HIPFFT_##C##2##C, in, out, direction);                                   \
  }                                                                                               \
  hipfftResult hipfftExec##R##2##C(hipfftHandle plan, Real* in, Complex* out) {                   \
    return Execute(plan, HIPFFT_##R##2##C, in, out, HIPFFT_FORWARD);                              \
  }                                                                                               \
  hipfftResult hipfftExec##C##2##R(hipfftHandle plan, Complex* in, Real* out) {                   \
    return Execute(plan, HIPFFT_##C##2##R, in, out, HIPFFT_BACKWARD);                             \
  }
RULES_HIP_EXECUTE(C, R, hipfftComplex, float)
RULES_HIP_EXECUTE(Z, D, hipfftDoubleComplex, double)

hipfftResult hipfftGetVersion(int* version) {
  return Api::Call([&] {
    Api::Deref(version) = hipfftVersionMajor * 10000 + hipfftVersionMinor * 100 + hipfftVersionPatch;
  });
}

hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value) {
  return Api::Call([&] {
    Api::Require(static_cast<unsigned>(type) <= HIPFFT_PATCH_LEVEL, HIPFFT_INVALID_TYPE);
    const int parts[] = {hipfftVersionMajor, hipfftVersionMinor, hipfftVersionPatch};
    Api::Deref(value) = parts[type];
  });
}
