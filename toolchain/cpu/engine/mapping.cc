#include "toolchain/cpu/engine/mapping.h"

#include <sys/mman.h>

#include <new>

#include "toolchain/cpu/memory/sanitizer.h"

namespace rules_hip::cpu {

void Mapping::Reserve(size_t size) {
  if (size <= size_) return;
  Release();
  void* data =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
  // Neighbouring stacks merge into one range, of which a huge page would make much resident.
  madvise(data, size, MADV_NOHUGEPAGE);
  data_ = static_cast<char*>(data);
  size_ = size;
}

void Mapping::Release() {
  if (data_ == nullptr) return;
  Allow(data_, size_);
  munmap(data_, size_);
  data_ = nullptr;
  size_ = 0;
}

}  // namespace rules_hip::cpu
