// One piece of work, in the form that both streams and graphs take.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OPERATION_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OPERATION_H_

#include <functional>
#include <memory>

#include "toolchain/cpu/runtime/api.h"

namespace rules_hip::cpu {

class RangeCheck;
struct Step;

struct Operation {
  explicit Operation(hipGraphNodeType type = hipGraphNodeTypeEmpty) { params.type = type; }

  hipGraphNodeType type() const { return params.type; }

  hipGraphNodeParams params{};
  // Owns what `params` points to: a kernel's arguments, a child graph, an allocation or a closure.
  std::shared_ptr<void> storage;
  bool cooperative = false;
  bool is_library_work = false;  // A host node that stands for a library's kernels.
  std::function<bool()> ready;   // As in Task.
};

// Each of these checks its parameters, and copies what the caller is free to change afterwards.
Operation KernelOperation(const hipKernelNodeParams& params, bool cooperative = false);
Operation CopyOperation(const hipMemcpy3DParms& params);
Operation FillOperation(const hipMemsetParams& params);
Operation HostOperation(const hipHostNodeParams& params);
Operation EventOperation(hipGraphNodeType type, hipEvent_t event);
Operation ChildGraphOperation(hipGraph_t graph);
Operation GraphAllocOperation(const hipMemAllocNodeParams& params);
Operation FreeOperation(void* pointer);

hipMemcpy3DParms LinearCopy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
hipMemcpy3DParms CopyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                              hipMemcpyKind kind);
hipMemcpy3DParms CopyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                hipMemcpyKind kind);

// These do the work, without the runtime's lock.
hipError_t RunKernel(const Operation& operation, const std::shared_ptr<Step>& step);
void RunCopy(const hipMemcpy3DParms& params);
void RunFill(const hipMemsetParams& params);

// For --config=check, in the turn of the work.
void CheckCopyAccesses(const hipMemcpy3DParms& params, RangeCheck& check);
void CheckFillAccesses(const hipMemsetParams& params, RangeCheck& check);

// Says what a launch is, and whether it may wait for the host.
void DescribeKernel(const Operation& operation, Step& step);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OPERATION_H_
