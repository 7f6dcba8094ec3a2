// Where in the user's code something happened.
#ifndef RULES_HIP_TOOLCHAIN_CPU_REPORT_STACK_H_
#define RULES_HIP_TOOLCHAIN_CPU_REPORT_STACK_H_

#include <string>
#include <vector>

namespace rules_hip::cpu {

// Return addresses, innermost first.
class Stack {
 public:
  // The calls that led into the CPU device's libraries.
  static Stack Here();
  // In a signal handler: the instruction that was interrupted, and the calls that led to it.
  static Stack Interrupted(void* instruction);

  // "file:line" of the innermost frame in the user's own code. It runs addr2line, so ask only for a report.
  std::string Place() const;

  // The frames from the caller of compat's wrappers on, whose result is the library's in CUDA's numbers. It
  // runs addr2line too.
  std::vector<void*> FramesOutsideWrappers() const;

  const std::vector<void*>& frames() const { return frames_; }

 private:
  std::vector<void*> frames_;
};

// Names the folders whose headers are not the user's, separated by colons.
void SetLibraryFolders(const char* folders);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_REPORT_STACK_H_
