// The frame around every function of a stand-in library: errors that unwind to the caller's code, and the way
// onto a stream.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_CALL_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_CALL_H_

#include <functional>
#include <new>
#include <string>
#include <utility>

#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {

// `Codes` has the library's kTitle, its Status, which is 0 on success, and the ones for kInvalidValue,
// kNotSupported, kOutOfMemory and kExecutionFailed.
template <typename Codes>
struct Frame {
  using Status = typename Codes::Status;

  struct Failure {
    Status status;
    bool reported;
  };

  [[noreturn]] static void Fail(Status status) { throw Failure{status, false}; }

  [[noreturn]] static void FailUnimplemented(const std::string& what) {
    ReportUnimplemented(what.c_str());
    throw Failure{Codes::kNotSupported, true};
  }

  static void Require(bool condition, Status status = Codes::kInvalidValue) {
    if (!condition) Fail(status);
  }

  template <typename T>
  static T& Deref(T* pointer) {
    Require(pointer != nullptr);
    return *pointer;
  }

  // Fails if the bytes are at null, or overrun their allocation.
  static void RequireRange(const void* pointer, size_t size) {
    Require(size == 0 || (pointer != nullptr && CheckLibraryRange(pointer, size) == hipSuccess));
  }

  // `work` must hold copies of all that it needs: it runs later, and again at each replay of a graph.
  static void Enqueue(hipStream_t stream, std::function<void()> work) {
    Require(EnqueueLibraryWork(stream, std::move(work)) == hipSuccess, Codes::kExecutionFailed);
  }

  static void EnqueueAndWait(hipStream_t stream, std::function<void()> work) {
    Enqueue(stream, std::move(work));
    Require(hipStreamSynchronize(stream) == hipSuccess, Codes::kExecutionFailed);
  }

  // Runs the body of an API function, and turns a Fail into its result.
  template <typename Body>
  static Status Call(const Body& body) {
    try {
      body();
      return Status{};
    } catch (const Failure& failure) {
      if (!failure.reported) Note(failure.status);
      return failure.status;
    } catch (const std::bad_alloc&) {
      return Codes::kOutOfMemory;
    }
  }

  // What the generated stand-ins do for the functions that the library lacks.
  static Status Unimplemented(const char* function) {
    ReportUnimplemented(function);
    return Codes::kNotSupported;
  }

 private:
  static void Note(Status status) {
    NoteRefusedLibraryCall(
        (std::string(Codes::kTitle) + " returned status " + std::to_string(status)).c_str());
  }
};

// Work says what it is about to read and write, for --config=check.
inline void WillRead(const void* address, size_t size) {
  if (size != 0 && ChecksLibraryAccesses()) CheckLibraryAccess(address, size, /*writes=*/false);
}
inline void WillWrite(const void* address, size_t size) {
  if (size != 0 && ChecksLibraryAccesses()) CheckLibraryAccess(address, size, /*writes=*/true);
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_CALL_H_
