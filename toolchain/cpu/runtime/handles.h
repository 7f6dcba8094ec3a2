// Objects that the user holds by pointer, kept so that a stale handle is an error and not a crash.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_HANDLES_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_HANDLES_H_

#include <map>
#include <memory>
#include <utility>

#include "toolchain/cpu/runtime/api.h"

namespace rules_hip::cpu {

template <typename T, hipError_t kErrorIfUnknown>
class Handles {
 public:
  T* Add(std::shared_ptr<T> object) {
    T* handle = object.get();
    objects_[handle] = std::move(object);
    return handle;
  }

  const std::shared_ptr<T>& Get(T* handle) const {
    const auto found = objects_.find(handle);
    Require(found != objects_.end(), kErrorIfUnknown);
    return found->second;
  }

  void Remove(T* handle) { Require(objects_.erase(handle) == 1, kErrorIfUnknown); }

 private:
  std::map<T*, std::shared_ptr<T>> objects_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_HANDLES_H_
