// The faults of a program. One that was not expected turns its success into failure.
#ifndef RULES_HIP_TOOLCHAIN_CPU_REPORT_FAULT_H_
#define RULES_HIP_TOOLCHAIN_CPU_REPORT_FAULT_H_

#include <string>
#include <vector>

#include "toolchain/cpu/report/stack.h"

namespace rules_hip::cpu {

// docs/cpu-device.md lists these by the names in fault.cc.
enum class Fault {
  kAssert,
  kTrap,
  kIllegalAddress,
  kDeadlock,
  kUnimplemented,
  kRefusedCall,
  // Only --config=check looks for the rest.
  kOutOfBounds,
  kMisaligned,
  kUseAfterFree,
  kBadFree,
  kCopyDirection,
  kUninitialised,
  kRace,
  kBarrier,
  kShuffle,
  kStreamRace,
};

// Prints a fault, unless one of its kind was seen at the same places. Each place is "file:line".
void Report(Fault fault, std::vector<std::string> places, const std::string& text);

// Notes that the call which this thread is in was refused. If its caller throws the result away, that is
// reported as the program ends, unless the thread first asks for the last error.
// With `wrapped`, compat's wrappers stand between the caller and the call.
void NoteRefusal(const std::string& what, const std::string& why, bool wrapped = false);
void ForgetRefusals();

// Reads the faults that the environment expects. A kind that does not exist ends the process.
void ReadExpectedFaults();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_REPORT_FAULT_H_
