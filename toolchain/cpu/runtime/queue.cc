#include "toolchain/cpu/runtime/queue.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <optional>
#include <thread>
#include <utility>

#include "toolchain/cpu/check/host.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {
namespace {

// A host that runs this far ahead waits, as it does for a GPU's queue, so memory stays bounded.
constexpr size_t kMaxPending = 4096;

// Nothing signals a store to the memory that hipStreamWaitValue watches.
constexpr std::chrono::microseconds kPollInterval{200};

thread_local bool on_queue_thread = false;

std::atomic<bool> working = false;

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
    RequireOwner();
    task.number = next_number_++;
    if (!task.step) task.step = std::make_shared<Step>();
    if (EmulatedTarget().checks) Place(task);
    pending_.push_back(std::make_shared<Task>(std::move(task)));
    work_added_.notify_one();
    return pending_.back();
  }

  void WaitForRoom() {
    RequireOwner();
    if (pending_.size() < kMaxPending || on_queue_thread || stalled_) return;
    Await(pending_[kMaxPending / 2]);
  }

  std::shared_ptr<Task> Newest(const Filter& filter) const {
    const auto found =
        std::find_if(pending_.rbegin(), pending_.rend(), [&](const auto& task) { return filter(*task); });
    return found == pending_.rend() ? nullptr : *found;
  }

  void Wait(const Filter& filter, Past seen) {
    RequireOwner();
    const uint64_t end = next_number_;
    while (auto task = Newest([&](const Task& t) { return t.number < end && filter(t); })) {
      if (on_queue_thread) Fail(hipErrorNotSupported, "a stream callback must not wait for the device");
      Await(task);
    }
    HostHasSeen(seen);
    HideDeviceMemory();
  }

  Past& PastOf(const Sequence& sequence) {
    return pasts_.try_emplace(sequence.id, sequence, Past()).first->second.second;
  }

  // What has ended once the sequences that match have run dry.
  template <typename Matches>
  Past PastOfAll(const Matches& matches) const {
    Past past;
    for (const auto& [id, entry] : pasts_) {
      if (matches(entry.first)) past.Join(entry.second);
    }
    return past;
  }

  template <typename Matches>
  void WaitForAll(const Matches& matches) {
    Wait([&](const Task& task) { return matches(task.sequence); }, PastOfAll(matches));
  }

  void HostHasSeen(const Past& past) {
    if (!EmulatedTarget().checks) return;
    if (pending_.empty()) ReviewHostAccesses(next_number_);
    host_past_.Join(past);
    if (host_past_.IsComplete(next_number_)) pasts_.clear();
    SetHostPast(host_past_, next_number_);
  }

  void Drain() {
    if (on_queue_thread || owner_ != getpid()) return;
    while (!pending_.empty() && !stalled_) Sleep(task_done_, /*briefly=*/true);
    HostHasSeen({});
  }

 private:
  // A forked child has the parent's tasks, but not the thread that would run them.
  void RequireOwner() const {
    if (owner_ == 0 || owner_ == getpid()) return;
    Fail(hipErrorNotInitialized, "a forked child cannot use the device once its parent has; exec it instead");
  }

  void Place(const Task& task) {
    Step& step = *task.step;
    step.number = task.number;
    step.before.Join(host_past_);
    step.before.Join(PastOfAll([&](const Sequence& other) { return AreOrdered(other, task.sequence); }));
    PastOf(task.sequence) = step.Through();
    SetHostPast(host_past_, next_number_);
  }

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
    ExemptThisThread();
    RuntimeMutex().lock();
    for (std::optional<DeviceAccess> access;;) {
      if (pending_.empty()) {
        access.reset();
      } else if (!access) {
        access.emplace();
      }
      const std::shared_ptr<Task> task = Next();
      stalled_ = task == nullptr && !pending_.empty();
      working = task != nullptr;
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
    if (EmulatedTarget().checks) ReviewHostAccesses(task.number);
    if (task.run && (device.fault == hipSuccess || task.runs_after_fault)) {
      const hipError_t status = [&] {
        const Unlocked unlocked;
        return task.run(task);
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
  Past host_past_;
  std::map<uint64_t, std::pair<Sequence, Past>> pasts_;  // By the id.
};

}  // namespace

std::shared_ptr<Task> Enqueue(Task task) { return Global<Queue>().Add(std::move(task)); }

Past& PastOf(const Sequence& sequence) { return Global<Queue>().PastOf(sequence); }

void HostHasSeen(const Past& past) { Global<Queue>().HostHasSeen(past); }

void WaitForRoom() { Global<Queue>().WaitForRoom(); }

bool IsBusy(const Sequence& sequence) {
  return Global<Queue>().Newest([&](const Task& t) { return AreOrdered(t.sequence, sequence); }) != nullptr;
}

void WaitForTask(const Task& task) {
  Global<Queue>().Wait([number = task.number](const Task& t) { return t.number == number; },
                       task.step->Through());
}

void WaitForSequence(Sequence sequence) {
  Global<Queue>().WaitForAll([&](const Sequence& other) { return AreOrdered(other, sequence); });
}

void WaitForDevice(int device) {
  Global<Queue>().WaitForAll([&](const Sequence& other) { return other.device == device; });
}

bool IsDeviceWorking() { return working; }

void DrainQueue() { Global<Queue>().Drain(); }

}  // namespace rules_hip::cpu
