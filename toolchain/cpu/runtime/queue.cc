#include "toolchain/cpu/runtime/queue.h"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <thread>
#include <utility>

#include "toolchain/cpu/runtime/device.h"

namespace rules_hip::cpu {
namespace {

// A host that runs this far ahead waits, as it does for a GPU's queue, so memory stays bounded.
constexpr size_t kMaxPending = 4096;

// Nothing signals a store to the memory that hipStreamWaitValue watches.
constexpr std::chrono::microseconds kPollInterval{200};

thread_local bool on_queue_thread = false;

bool AreOrdered(const Sequence& a, const Sequence& b) {
  if (a.id == b.id) return true;
  return a.device == b.device && (a.kind == Sequence::kLegacy || b.kind == Sequence::kLegacy) &&
         a.kind != Sequence::kNonBlocking && b.kind != Sequence::kNonBlocking;
}

// Waits with the runtime's lock, which the caller holds.
void Sleep(std::condition_variable& condition, bool briefly = false) {
  std::unique_lock lock(RuntimeMutex(), std::adopt_lock);
  if (briefly) {
    condition.wait_for(lock, kPollInterval);
  } else {
    condition.wait(lock);
  }
  lock.release();
}

class Queue {
 public:
  using Filter = std::function<bool(const Task&)>;

  std::shared_ptr<Task> Add(Task task) {
    if (owner_ == 0) {
      owner_ = getpid();
      std::thread([this] { Serve(); }).detach();
    }
    if (owner_ != getpid()) {
      Fail(hipErrorNotInitialized,
           "a forked child cannot use the device once its parent has; exec it instead");
    }
    task.number = next_number_++;
    pending_.push_back(std::make_shared<Task>(std::move(task)));
    work_added_.notify_one();
    return pending_.back();
  }

  void WaitForRoom() {
    if (pending_.size() < kMaxPending || on_queue_thread || stalled_) return;
    Await(pending_[kMaxPending / 2]);
  }

  std::shared_ptr<Task> Newest(const Filter& filter) const {
    const auto found =
        std::find_if(pending_.rbegin(), pending_.rend(), [&](const auto& task) { return filter(*task); });
    return found == pending_.rend() ? nullptr : *found;
  }

  void Wait(const Filter& filter) {
    const uint64_t end = next_number_;
    while (auto task = Newest([&](const Task& t) { return t.number < end && filter(t); })) {
      if (on_queue_thread) Fail(hipErrorNotSupported, "a stream callback must not wait for the device");
      Await(task);
    }
  }

  void Drain() {
    // A forked child has the parent's tasks, but not the thread that would run them.
    if (on_queue_thread || owner_ != getpid()) return;
    while (!pending_.empty() && !stalled_) Sleep(task_done_, /*briefly=*/true);
  }

 private:
  void Await(std::shared_ptr<Task> task) {
    task->awaited = true;
    while (!task->done) Sleep(task_done_);
  }

  // The oldest task that may run.
  std::shared_ptr<Task> Next() const {
    for (auto it = pending_.begin(); it != pending_.end(); ++it) {
      const Task& task = **it;
      const bool behind = std::any_of(pending_.begin(), it, [&](const auto& earlier) {
        return AreOrdered(earlier->sequence, task.sequence);
      });
      if (!behind && (!task.ready || task.ready())) return *it;
    }
    return nullptr;
  }

  [[noreturn]] void Serve() {
    on_queue_thread = true;
    RuntimeMutex().lock();
    for (;;) {
      const std::shared_ptr<Task> task = Next();
      stalled_ = task == nullptr && !pending_.empty();
      if (task == nullptr) {
        Sleep(work_added_, /*briefly=*/stalled_);
      } else {
        Run(*task);
        pending_.erase(std::find(pending_.begin(), pending_.end(), task));
        if (task->awaited) task_done_.notify_all();
      }
    }
  }

  static void Run(Task& task) {
    Device& device = GetDevice(task.sequence.device);
    if (task.run && (device.fault == hipSuccess || task.runs_after_fault)) {
      const hipError_t status = [&] {
        const Unlocked unlocked;
        return task.run();
      }();
      if (status != hipSuccess) device.fault = status;
    }
    // Events keep finished tasks, which must not keep what they worked on.
    task.run = nullptr;
    task.ready = nullptr;
    task.done = true;
    task.done_at = std::chrono::steady_clock::now();
  }

  std::deque<std::shared_ptr<Task>> pending_;
  std::condition_variable work_added_;
  std::condition_variable task_done_;
  uint64_t next_number_ = 0;
  bool stalled_ = false;  // All that is pending waits for the host.
  pid_t owner_ = 0;
};

}  // namespace

std::shared_ptr<Task> Enqueue(Task task) { return Global<Queue>().Add(std::move(task)); }

void WaitForRoom() { Global<Queue>().WaitForRoom(); }

bool IsBusy(const Sequence& sequence) {
  return Global<Queue>().Newest([&](const Task& t) { return AreOrdered(t.sequence, sequence); }) != nullptr;
}

void WaitForTask(const Task& task) {
  Global<Queue>().Wait([number = task.number](const Task& t) { return t.number == number; });
}

void WaitForSequence(Sequence sequence) {
  Global<Queue>().Wait([&](const Task& t) { return AreOrdered(t.sequence, sequence); });
}

void WaitForDevice(int device) {
  Global<Queue>().Wait([&](const Task& t) { return t.sequence.device == device; });
}

void DrainQueue() { Global<Queue>().Drain(); }

}  // namespace rules_hip::cpu
