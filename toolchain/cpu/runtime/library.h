// What the runtime offers to generated code, and to the CPU stand-ins for ROCm's libraries.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_LIBRARY_H_

#include <hip/hip_runtime_api.h>

#include <chrono>
#include <functional>
#include <string>

namespace rules_hip::cpu {

// Runs `work` in its turn on `stream`, or records it in the graph that the stream is capturing. If there is
// `ready`, the stream first waits for it, and others go on. It is polled, and must not call the runtime.
hipError_t EnqueueLibraryWork(hipStream_t stream, std::function<void()> work,
                              std::function<bool()> ready = nullptr);

// Fails, and says why, if the range starts in an allocation and runs past its end.
hipError_t CheckLibraryRange(const void* pointer, size_t size);

// Whether a range goes no further than the padding after its allocation, where a GPU does no harm and the
// checkers would object. It is false when they are on.
bool MayUsePadding(const void* pointer, size_t size);

// The number of threads that a library may keep busy.
unsigned LibraryThreads();

// Says that a function, or one use of it, is not implemented. The program fails for it in the end.
void ReportUnimplemented(const char* what);

// These say what would hang a GPU, or make it fault. The program fails for it in the end.
void ReportLibraryHang(const std::string& what);
void ReportLibraryOverrun(const std::string& what);

// For a library that waits for other processes: whether a task is running, and how long one may only wait.
bool IsDeviceWorking();
std::chrono::seconds DeadlockAfter();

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
