#include "toolchain/cpu/runtime/work.h"

#include <cstring>
#include <optional>

#include "toolchain/cpu/check/ranges.h"
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {
namespace {

thread_local RangeCheck* library_check = nullptr;
thread_local const Step* running_step = nullptr;

void ReportForLibrary(Fault fault, const std::string& what) {
  const std::string place =
      running_step != nullptr ? running_step->submitted_at.Place() : Stack::Here().Place();
  Report(fault, {place}, what + " The call is at " + place + ".");
}

void RunHostNode(const Operation& operation, const std::shared_ptr<Step>& step) {
  std::optional<RangeCheck> check;
  if (!operation.is_library_work) {
    BeginCallback(*step);
  } else if (EmulatedTarget().checks) {
    library_check = &check.emplace(step);
  }
  running_step = step.get();
  operation.params.host.fn(operation.params.host.userData);
  running_step = nullptr;
  library_check = nullptr;
}

void CheckAccesses(const Operation& operation, const std::shared_ptr<Step>& step) {
  RangeCheck check(step);
  if (operation.type() == hipGraphNodeTypeMemcpy)
    return CheckCopyAccesses(operation.params.memcpy.copyParams, check);
  if (operation.type() == hipGraphNodeTypeMemset) return CheckFillAccesses(operation.params.memset, check);
  const auto& allocation = *static_cast<const Allocation*>(operation.storage.get());
  check.Write(allocation.base, allocation.size, /*blank=*/true);
}

hipError_t Run(const Operation& operation, const std::shared_ptr<Step>& step) {
  const hipGraphNodeParams& params = operation.params;
  const hipGraphNodeType type = operation.type();
  if (type == hipGraphNodeTypeEmpty) return hipSuccess;
  if (type == hipGraphNodeTypeKernel) return RunKernel(operation, step);
  if (type == hipGraphNodeTypeHost) {
    RunHostNode(operation, step);
    return hipSuccess;
  }
  if (EmulatedTarget().checks) CheckAccesses(operation, step);
  if (type == hipGraphNodeTypeMemcpy) RunCopy(params.memcpy.copyParams);
  if (type == hipGraphNodeTypeMemset) RunFill(params.memset);
  if (type == hipGraphNodeTypeMemAlloc) std::memset(params.alloc.dptr, FreshByte(), params.alloc.bytesize);
  return hipSuccess;
}

const char* NameOf(hipGraphNodeType type) {
  switch (type) {
    case hipGraphNodeTypeMemcpy:
      return "the copy";
    case hipGraphNodeTypeMemset:
      return "the fill";
    case hipGraphNodeTypeMemAlloc:
      return "the allocation";
    case hipGraphNodeTypeMemFree:
      return "the free";
    default:
      return "the library call";
  }
}

}  // namespace

Task TaskFor(const Operation& operation) {
  Task task;
  task.run = [operation](const Task& self) { return Run(operation, self.step); };
  task.ready = operation.ready;
  task.step = std::make_shared<Step>();
  const bool is_kernel = operation.type() == hipGraphNodeTypeKernel;
  if (is_kernel || operation.is_library_work || EmulatedTarget().checks)
    task.step->submitted_at = Stack::Here();
  if (!EmulatedTarget().checks) return task;
  task.step->what = NameOf(operation.type());
  task.step->is_gate = operation.type() == hipGraphNodeTypeHost && !operation.is_library_work;
  if (is_kernel) DescribeKernel(operation, *task.step);
  return task;
}

void BeginCallback(const Step& step) {
  const std::lock_guard lock(RuntimeMutex());
  HostHasSeen(step.before);
}

void ReportLibraryHang(const std::string& what) { ReportForLibrary(Fault::kDeadlock, what); }

void ReportLibraryOverrun(const std::string& what) { ReportForLibrary(Fault::kIllegalAddress, what); }

bool ChecksLibraryAccesses() { return library_check != nullptr; }

void CheckLibraryAccess(const void* address, size_t size, bool writes) {
  if (writes) return library_check->Write(address, size);
  if (library_check->Read(address, size)) library_check->ReportUnwritten(address, size);
}

}  // namespace rules_hip::cpu
