#include "toolchain/cpu/engine/pool.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace rules_hip::cpu {
namespace {

class Pool {
 public:
  // Returns false if the pool is taken.
  bool Offer(unsigned helpers, const std::function<void()>& task) {
    const std::lock_guard lock(mutex_);
    if (task_ != nullptr) return false;
    task_ = &task;
    openings_ = helpers;
    for (; threads_ < helpers; ++threads_) std::thread([this] { Help(); }).detach();
    for (unsigned i = 0; i < helpers; ++i) offered_.notify_one();
    return true;
  }

  void Withdraw() {
    std::unique_lock lock(mutex_);
    openings_ = 0;
    done_.wait(lock, [this] { return helping_ == 0; });
    task_ = nullptr;
  }

 private:
  void Help() {
    for (std::unique_lock lock(mutex_);;) {
      offered_.wait(lock, [this] { return openings_ > 0; });
      --openings_;
      ++helping_;
      lock.unlock();
      (*task_)();
      lock.lock();
      if (--helping_ == 0) done_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable offered_, done_;
  const std::function<void()>* task_ = nullptr;
  unsigned threads_ = 0, openings_ = 0, helping_ = 0;
};

}  // namespace

void Share(unsigned helpers, const std::function<void()>& task) {
  static Pool& pool = *new Pool;  // Its threads outlive the static destructors.
  const bool offered = helpers > 0 && pool.Offer(helpers, task);
  task();
  if (offered) pool.Withdraw();
}

}  // namespace rules_hip::cpu
