// Arithmetic on RCCL's types.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_REDUCE_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_REDUCE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "toolchain/cpu/libraries/rccl/api.h"

namespace rules_hip::cpu::rccl {

// What ncclRedOpCreatePreMulSum multiplies a rank's input by.
struct Factor {
  ncclDataType_t type;
  const void* on_device;  // If null, `bits` are its value.
  uint64_t bits;
};

// These fail for a type that does not exist.
size_t SizeOf(ncclDataType_t type);
const char* NameOf(ncclDataType_t type);

void RequireReducible(ncclDataType_t type);

void Scale(void* data, size_t count, const Factor& factor);

// Combines the inputs in their order, so that every rank gets the same bits.
void Reduce(void* out, const std::vector<const char*>& inputs, size_t count, ncclDataType_t type,
            ncclRedOp_t op);

}  // namespace rules_hip::cpu::rccl

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_REDUCE_H_
