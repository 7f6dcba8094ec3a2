#include "toolchain/cpu/libraries/blas/api.h"

#include <string>

namespace rules_hip::cpu {

int UnimplementedBlas(const char* function) { return blas::Api::Unimplemented(function); }

namespace blas {

void FailUnimplemented(const char* what, int value) {
  Api::FailUnimplemented(what + (" " + std::to_string(value)));
}

size_t SizeOf(hipDataType type) {
  if (ElementSize(type) == 0) FailUnimplemented("BLAS on hipDataType", type);
  return ElementSize(type);
}

Factor CheckedFactor(const void* pointer, hipDataType type, bool on_device) {
  Api::Require(pointer != nullptr && SizeOf(type) > 0);
  return Factor(pointer, type, on_device);
}

}  // namespace blas
}  // namespace rules_hip::cpu
