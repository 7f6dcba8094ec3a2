// The thread that does the devices' work, one task at a time, behind the host's back.
//
// Running work at the call would be simpler, but a program that forgets to synchronize would then pass here
// and fail on a GPU, and one whose kernel waits for the host would hang.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_QUEUE_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_QUEUE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "toolchain/cpu/check/timeline.h"
#include "toolchain/cpu/runtime/api.h"

namespace rules_hip::cpu {

// All that decides whether the work of two streams is ordered. It outlives its stream.
struct Sequence {
  // A device's legacy default stream takes turns with its blocking streams.
  enum Kind { kLegacy, kBlocking, kNonBlocking };

  uint64_t id;
  int device;
  Kind kind;
};

struct Task {
  Sequence sequence{};
  // Runs without the runtime's lock. An error becomes the device's fault. May be empty.
  std::function<hipError_t(const Task&)> run;
  // Holds the task, and those behind it in its sequence, until it is true. May be empty.
  std::function<bool()> ready;
  bool runs_after_fault = false;
  // What it is, and its place in the order that --config=check follows. Enqueue makes one if there is none.
  std::shared_ptr<Step> step;

  uint64_t number = 0;
  bool awaited = false;
  bool done = false;
  std::chrono::steady_clock::time_point done_at;
};

std::shared_ptr<Task> Enqueue(Task task);

// Under --config=check, what has ended by the time that the next task of a sequence starts. A graph's launch
// sets it for each node, to what the edges promise.
Past& PastOf(const Sequence& sequence);

// Notes that the host knows these steps to have ended.
void HostHasSeen(const Past& past);

// Holds back a host that is far ahead of the device. Releases the runtime's lock meanwhile.
void WaitForRoom();

// Whether work that comes next in `sequence` would have to wait.
bool IsBusy(const Sequence& sequence);

// These wait for work enqueued before the call, and release the runtime's lock meanwhile.
void WaitForTask(const Task& task);
void WaitForSequence(Sequence sequence);
void WaitForDevice(int device);

// Lets the work that is left finish before the code and the variables that it uses go away.
void DrainQueue();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_QUEUE_H_
