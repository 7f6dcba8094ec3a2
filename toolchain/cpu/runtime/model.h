// The product that the device stands for, among those that have its architecture.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODEL_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODEL_H_

#include <string_view>

namespace rules_hip::cpu {

struct Model {
  const char* processor;  // The start of the names that it serves.
  // As HIP counts them: compute units, or pairs of those from RDNA on.
  int multiprocessors;
  int memory_megahertz, memory_bus_bits, l2_kib;
  int single_to_double_ratio;
  int registers_per_thread = 256, chiplets = 1;
};

Model ModelOf(std::string_view processor);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODEL_H_
