// Kernel launches: checking their shape, copying their arguments, and handing them to the engine.
#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/cpu/check/kernel.h"
#include "toolchain/cpu/engine/engine.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/occupancy.h"
#include "toolchain/cpu/runtime/submit.h"
#include "toolchain/cpu/runtime/variables.h"

namespace rules_hip::cpu {
namespace {

// A launch's own copy of its arguments.
struct BoundKernel {
  Function function;
  int device;
  std::shared_ptr<const Variables> variables;
  std::vector<char> bytes;
  std::vector<void*> arguments;
};

// The arguments as one block, which the driver API may pass in place of a pointer to each.
std::string_view PackedArguments(void** extra) {
  const char* data = nullptr;
  size_t size = 0;
  for (; extra[0] != HIP_LAUNCH_PARAM_END && extra[0] != nullptr; extra += 2) {
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) data = static_cast<const char*>(extra[1]);
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_SIZE) size = Deref(static_cast<size_t*>(extra[1]));
  }
  return {data, data == nullptr ? 0 : size};
}

std::shared_ptr<BoundKernel> Bind(const Function& function, void** pointers, void** extra) {
  const Kernel& kernel = *function.kernel;
  Require(kernel.argument_count == 0 || (pointers == nullptr) != (extra == nullptr));
  size_t size = 0;
  size_t alignment = 1;
  for (uint32_t i = 0; i < kernel.argument_count; ++i) {
    size = RoundUp(size, kernel.arguments[i].alignment) + kernel.arguments[i].size;
    alignment = std::max<size_t>(alignment, kernel.arguments[i].alignment);
  }
  const std::string_view packed = extra != nullptr ? PackedArguments(extra) : std::string_view();
  Require(extra == nullptr || packed.size() >= size);

  auto bound = std::make_shared<BoundKernel>();
  bound->function = function;
  bound->device = CurrentDevice().id;
  bound->variables = VariablesOn(bound->device, *function.module);
  bound->bytes.resize(size + alignment);
  bound->arguments.resize(kernel.argument_count);
  char* base = reinterpret_cast<char*>(RoundUp(reinterpret_cast<uintptr_t>(bound->bytes.data()), alignment));
  size_t offset = 0;
  for (uint32_t i = 0; i < kernel.argument_count; ++i) {
    offset = RoundUp(offset, kernel.arguments[i].alignment);
    const void* source = extra != nullptr ? packed.data() + offset : pointers[i];
    bound->arguments[i] = std::memcpy(base + offset, source, kernel.arguments[i].size);
    offset += kernel.arguments[i].size;
  }
  return bound;
}

uint32_t ResidentBlocks(const Function& function, const hipKernelNodeParams& params) {
  const dim3 block = params.blockDim;
  return EmulatedTarget().model.multiprocessors *
         ActiveBlocksPerMultiprocessor(function, static_cast<int>(block.x * block.y * block.z),
                                       params.sharedMemBytes);
}

// A launch with <<<>>> has no result to check, so one that is refused also says why on stderr.
void CheckShape(const Function& function, const hipKernelNodeParams& params, bool cooperative) {
  const Kernel& kernel = *function.kernel;
  const dim3 grid = params.gridDim;
  const dim3 block = params.blockDim;
  const auto refuse = [&](hipError_t error, const char* what, size_t limit) {
    Fail(error,
         "cannot launch %s with grid (%u, %u, %u), block (%u, %u, %u) and %u + %u shared bytes: %s %zu",
         Demangle(kernel.name).c_str(), grid.x, grid.y, grid.z, block.x, block.y, block.z,
         kernel.static_shared_bytes, params.sharedMemBytes, what, limit);
  };
  if (std::min({grid.x, grid.y, grid.z, block.x, block.y, block.z}) == 0) {
    refuse(hipErrorInvalidConfiguration, "the least extent is", 1);
  }
  const uint64_t threads = uint64_t{block.x} * block.y * block.z;
  if (std::max({block.x, block.y, block.z}) > kMaxThreadsPerBlock || threads > kMaxThreadsPerBlock) {
    refuse(hipErrorInvalidConfiguration, "the most threads in a block is", kMaxThreadsPerBlock);
  }
  if (std::max({uint64_t{grid.x} * block.x, uint64_t{grid.y} * block.y, uint64_t{grid.z} * block.z}) >
      UINT32_MAX) {
    refuse(hipErrorInvalidConfiguration, "the most threads along an axis is", UINT32_MAX);
  }
  if (EmulatedTarget().major >= 12 && std::max(grid.y, grid.z) > 1 << 16) {
    refuse(hipErrorInvalidConfiguration, "the most blocks along y or z is", 1 << 16);
  }
  if (size_t{kernel.static_shared_bytes} + params.sharedMemBytes > EmulatedTarget().shared_bytes) {
    refuse(hipErrorInvalidValue, "the most shared bytes is", EmulatedTarget().shared_bytes);
  }
  if (threads > kernel.max_threads) refuse(hipErrorLaunchFailure, "its launch bound is", kernel.max_threads);
  if (!cooperative) return;
  const size_t resident = ResidentBlocks(function, params);
  if (std::max({grid.x, grid.y, grid.z}) > resident || uint64_t{grid.x} * grid.y * grid.z > resident) {
    refuse(hipErrorCooperativeLaunchTooLarge, "the most blocks that can cooperate is", resident);
  }
}

hipError_t ErrorOf(Fault fault) {
  switch (fault) {
    case Fault::kAssert:
      return hipErrorAssert;
    case Fault::kIllegalAddress:
    case Fault::kOutOfBounds:
      return hipErrorIllegalAddress;
    case Fault::kDeadlock:
      return hipErrorLaunchTimeOut;
    case Fault::kUnimplemented:
      return hipErrorNotSupported;
    default:
      return hipErrorLaunchFailure;
  }
}

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  hipStream_t stream;
};

hipError_t LaunchKernel(const void* kernel, const Configuration& c, void** arguments, void** extra,
                        bool cooperative) {
  return Work("launch", [&] {
    WaitForRoom();
    const auto shared_bytes = static_cast<unsigned>(std::min<size_t>(c.shared_bytes, UINT32_MAX));
    Submit(GetStream(c.stream),
           KernelOperation({c.block, extra, const_cast<void*>(kernel), c.grid, arguments, shared_bytes},
                           cooperative));
  });
}

// A stack, because a launch's arguments may launch kernels themselves. It has no destructor, so that static
// destructors can launch too.
constexpr int kMaxNestedLaunches = 16;
thread_local Configuration configurations[kMaxNestedLaunches];
thread_local int configuration_count = 0;

}  // namespace

Operation KernelOperation(const hipKernelNodeParams& params, bool cooperative) {
  const Function& function = GetFunction(params.func);
  CheckShape(function, params, cooperative);
  const auto bound = Bind(function, params.kernelParams, params.extra);
  Operation operation(hipGraphNodeTypeKernel);
  operation.params.kernel = params;
  operation.params.kernel.kernelParams = bound->arguments.data();
  operation.params.kernel.extra = nullptr;
  operation.storage = bound;
  operation.cooperative = cooperative;
  return operation;
}

unsigned LibraryThreads() { return EmulatedTarget().checks ? 1 : Settings::Get().workers; }

void DescribeKernel(const Operation& operation, Step& step) {
  const Kernel& kernel = *static_cast<const BoundKernel*>(operation.storage.get())->function.kernel;
  step.what = "the kernel " + Demangle(kernel.name);
  step.is_gate = kernel.code->spins;
}

hipError_t RunKernel(const Operation& operation, const std::shared_ptr<Step>& step) {
  const hipKernelNodeParams& params = operation.params.kernel;
  const auto& bound = *static_cast<const BoundKernel*>(operation.storage.get());
  const Function& function = bound.function;
  bound.variables->MakeCurrent();
  Launch launch;
  launch.module = function.module;
  launch.kernel = function.kernel;
  launch.grid = {params.gridDim.x, params.gridDim.y, params.gridDim.z};
  launch.block = {params.blockDim.x, params.blockDim.y, params.blockDim.z};
  launch.dynamic_shared_bytes = params.sharedMemBytes;
  launch.arguments = params.kernelParams;
  launch.cooperative = operation.cooperative;
  launch.resident_blocks = ResidentBlocks(function, params);
  launch.launched_at = &step->submitted_at;
  std::optional<KernelCheck> check;
  if (EmulatedTarget().checks) {
    launch.device = bound.device;
    launch.peers = PeersOf(bound.device);
    launch.observer = &check.emplace(launch, step);
  }
  const std::optional<Fault> fault = Run(launch);
  return fault ? ErrorOf(*fault) : hipSuccess;
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  if (configuration_count == kMaxNestedLaunches) {
    Log(Format("launches are nested in each other's arguments more than %d deep", kMaxNestedLaunches));
    return Record(hipErrorInvalidConfiguration);
  }
  configurations[configuration_count++] = {grid, block, shared_bytes, stream};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream) {
  if (configuration_count == 0) return Record(hipErrorMissingConfiguration);
  const Configuration& top = configurations[--configuration_count];
  *grid = top.grid;
  *block = top.block;
  *shared_bytes = top.shared_bytes;
  *stream = top.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                           hipStream_t stream) {
  return LaunchKernel(kernel, {grid, block, shared_bytes, stream}, arguments, nullptr, /*cooperative=*/false);
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      unsigned shared_bytes, hipStream_t stream) {
  return LaunchKernel(kernel, {grid, block, shared_bytes, stream}, arguments, nullptr, /*cooperative=*/true);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 hipStream_t stream, void** arguments, void** extra) {
  return LaunchKernel(function, {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream},
                      arguments, extra, /*cooperative=*/false);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                            unsigned grid_z, unsigned block_x, unsigned block_y,
                                            unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                            void** arguments) {
  return LaunchKernel(function, {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream},
                      arguments, nullptr, /*cooperative=*/true);
}

hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                              size_t shared_bytes, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                              int /*flags*/) {
  hipError_t status = start != nullptr ? hipEventRecord(start, stream) : hipSuccess;
  if (status == hipSuccess) status = hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  return status == hipSuccess && stop != nullptr ? hipEventRecord(stop, stream) : status;
}

#if HIP_VERSION_MAJOR >= 7
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* kernel, void** arguments) {
  if (config == nullptr) return Record(hipErrorInvalidValue);
  const bool cooperative = std::any_of(config->attrs, config->attrs + config->numAttrs, [](const auto& a) {
    return a.id == hipLaunchAttributeCooperative && a.val.cooperative != 0;
  });
  return LaunchKernel(kernel, {config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream},
                      arguments, nullptr, cooperative);
}
#endif
