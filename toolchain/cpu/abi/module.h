// The table through which a device object describes itself to the runtime. The object defines the host
// object's `__hip_fatbin_<hash>` as a Module, so that is what the `binary` field of the wrapper passed to
// __hipRegisterFatBinary points at. The Go package `manifest` writes these structures.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ABI_MODULE_H_
#define RULES_HIP_TOOLCHAIN_CPU_ABI_MODULE_H_

#include <stdint.h>

namespace rules_hip::cpu {

// Tells a Module from a GPU's offload bundle, which starts with text.
inline constexpr uint64_t kModuleMagic = 0x3155504350494801;

struct KernelCode;  // Only the engine looks inside.

struct Argument {
  uint32_t size;
  uint32_t alignment;
};

struct Kernel {
  const char* name;  // Mangled, as __hipRegisterFunction gives it.
  const Argument* arguments;
  uint32_t argument_count;
  uint32_t static_shared_bytes;
  uint32_t max_threads;  // From __launch_bounds__, else 1024.
  const KernelCode* code;
};

// A global of the device code. Each device has a copy of a __device__ or __constant__ variable, and kernels
// find the running device's through `current`. For a __managed__ one the variable is a pointer, which the
// runtime sets.
struct Variable {
  const char* name;  // Mangled, as __hipRegisterVar gives it.
  void* initial;
  void** current;  // Null for a constant, which kernels read in place.
  uint64_t size;
  uint32_t holds_addresses;  // Whether its initial value has the address of a variable.
};

struct Module {
  uint64_t magic;
  uint32_t wave_size;
  uint32_t x86_level;  // The code needs x86-64-v<level>.
  uint32_t kernel_count;
  uint32_t variable_count;
  const Kernel* kernels;
  const Variable* variables;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ABI_MODULE_H_
