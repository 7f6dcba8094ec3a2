// What the runtime offers to generated code, and to the CPU stand-ins for ROCm's libraries.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_

#include <hip/hip_runtime_api.h>

#include <functional>

namespace rules_hip::cpu {

// Runs `work` in its turn on `stream`, or records it in the graph that the stream is capturing.
hipError_t EnqueueLibraryWork(hipStream_t stream, std::function<void()> work);

// Fails, and says why, if the range starts in an allocation and runs past its end.
hipError_t CheckLibraryRange(const void* pointer, size_t size);

// The number of threads that a library may keep busy.
unsigned LibraryThreads();

// Says on stderr that a function, or one use of it, is not implemented.
void ReportUnimplemented(const char* what);

// While one exists, the null stream means hipStreamPerThread to the thread that made it.
struct PerThreadDefaultStream {
  PerThreadDefaultStream();
  ~PerThreadDefaultStream();
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_
