// STAND-IN for the HIP runtime. It runs no kernel: it prints what a program registers and launches, and keeps
// "device" memory on the host.
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each DLL of a process has buffers of its own.
#define RECORD(...) (printf("hip: " __VA_ARGS__), fflush(stdout))

enum { kFatbinMagic = 0x48495046, kMaxKernels = 4096 };

typedef struct {
  uint32_t magic, version;
  const char* bundle;
} Fatbin;

static struct {
  const void* stub;
  const char* name;
} kernels[kMaxKernels];
static int kernel_count;

static struct {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
} pending;

static hipError_t last_error;

static uint64_t read_number(const char** cursor) {
  uint64_t number;
  memcpy(&number, *cursor, sizeof number);
  *cursor += sizeof number;
  return number;
}

void** __hipRegisterFatBinary(const Fatbin* fatbin) {
  static const char magic[] = "__CLANG_OFFLOAD_BUNDLE__";
  if (fatbin->magic != kFatbinMagic || memcmp(fatbin->bundle, magic, strlen(magic)) != 0) {
    RECORD("not an offload bundle\n");
    exit(1);
  }
  const char* cursor = fatbin->bundle + strlen(magic);
  for (uint64_t count = read_number(&cursor); count; count--) {
    uint64_t offset = read_number(&cursor), size = read_number(&cursor), length = read_number(&cursor);
    if (size && memcmp(fatbin->bundle + offset, "\177ELF", 4) == 0)
      RECORD("load %.*s\n", (int)length, cursor);
    cursor += length;
  }
  return calloc(1, sizeof(void*));
}

void __hipUnregisterFatBinary(void** module) {
  RECORD("unload\n");
  free(module);
}

void __hipRegisterFunction(void** module, const void* stub, char* device_function, const char* name) {
  if (kernel_count == kMaxKernels) abort();
  kernels[kernel_count].stub = stub;
  kernels[kernel_count++].name = name;
  RECORD("register kernel %s\n", name);
}

void __hipRegisterVar(void** module, void* variable, char* host_name, char* name) {
  RECORD("register variable %s\n", name);
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  pending.grid = grid;
  pending.block = block;
  pending.shared_bytes = shared_bytes;
  pending.stream = stream;
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream) {
  *grid = pending.grid;
  *block = pending.block;
  *shared_bytes = pending.shared_bytes;
  *stream = pending.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                           hipStream_t stream) {
  for (int i = 0; i < kernel_count; i++) {
    if (kernels[i].stub == stub) {
      RECORD("launch %s<<<%u, %u, %zu>>>\n", kernels[i].name, grid.x, block.x, shared_bytes);
      return hipSuccess;
    }
  }
  RECORD("launch of a kernel that is not registered\n");
  return last_error = hipErrorInvalidDeviceFunction;
}

hipError_t hipGetLastError(void) {
  hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

const char* hipGetErrorString(hipError_t error) {
  return error == hipSuccess ? "no error" : "stand-in error";
}

hipError_t hipDeviceSynchronize(void) { return hipSuccess; }

hipError_t hipMalloc(void** pointer, size_t size) {
  *pointer = calloc(1, size);
  return *pointer ? hipSuccess : hipErrorOutOfMemory;
}

hipError_t hipFree(void* pointer) {
  free(pointer);
  return hipSuccess;
}

hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
  memmove(to, from, size);
  return hipSuccess;
}
