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

// Says that a function, or one use of it, is not implemented. The program fails for it in the end.
void ReportUnimplemented(const char* what);

// Call it as a function returns a status other than success. A program that throws that away fails in the
// end.
void NoteRefusedLibraryCall(const char* status);

// Under --config=check, work says what it is about to read and write. It then has only one thread.
bool ChecksLibraryAccesses();
void CheckLibraryAccess(const void* address, size_t size, bool writes);

// While one exists, the null stream means hipStreamPerThread to the thread that made it.
struct PerThreadDefaultStream {
  PerThreadDefaultStream();
  ~PerThreadDefaultStream();
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_
