// Memory that costs nothing until it is touched.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_MAPPING_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_MAPPING_H_

#include <cstddef>
#include <cstdint>

namespace rules_hip::cpu {

class Mapping {
 public:
  Mapping() = default;
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { Release(); }

  // Makes it hold at least `size` bytes, and may lose its contents. Throws std::bad_alloc.
  void Reserve(size_t size);

  char* data() const { return data_; }
  size_t size() const { return size_; }
  bool Contains(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(data_) < size_;
  }

 private:
  void Release();

  char* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_MAPPING_H_
