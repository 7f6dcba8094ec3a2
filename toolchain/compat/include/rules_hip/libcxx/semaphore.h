// libcu++'s latches and semaphores. A waiter polls.
#ifndef RULES_HIP_LIBCXX_SEMAPHORE_H_
#define RULES_HIP_LIBCXX_SEMAPHORE_H_

#include <rules_hip/libcxx/atomic.h>
#include <rules_hip/libcxx/chrono.h>

#include <climits>
#include <cstdint>

namespace cuda {

template <thread_scope kScope>
class latch {
 public:
  constexpr explicit latch(::std::ptrdiff_t expected) : missing_(expected) {}

  static constexpr ::std::ptrdiff_t(max)() noexcept { return PTRDIFF_MAX; }

  RULES_HIP_HOST_DEVICE void count_down(::std::ptrdiff_t count = 1) {
    missing_.fetch_sub(count, memory_order_release);
  }
  RULES_HIP_HOST_DEVICE bool try_wait() const noexcept { return missing_.load(memory_order_acquire) == 0; }
  RULES_HIP_HOST_DEVICE void wait() const {
    while (!try_wait()) rules_hip::pause();
  }
  RULES_HIP_HOST_DEVICE void arrive_and_wait(::std::ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

 private:
  atomic<::std::ptrdiff_t, kScope> missing_;
};

template <thread_scope kScope, ::std::ptrdiff_t kLeastMax = INT_MAX>
class counting_semaphore {
 public:
  constexpr counting_semaphore(::std::ptrdiff_t count = 0) : count_(count) {}

  static constexpr ::std::ptrdiff_t(max)() noexcept { return kLeastMax; }

  RULES_HIP_HOST_DEVICE void release(::std::ptrdiff_t count = 1) {
    count_.fetch_add(count, memory_order_release);
  }

  RULES_HIP_HOST_DEVICE bool try_acquire() noexcept {
    ::std::ptrdiff_t seen = count_.load(memory_order_relaxed);
    while (seen > 0 && !count_.compare_exchange_weak(seen, seen - 1, memory_order_acquire)) {
    }
    return seen > 0;
  }
  RULES_HIP_HOST_DEVICE void acquire() {
    while (!try_acquire()) rules_hip::pause();
  }

  template <typename Clock, typename Duration>
  RULES_HIP_HOST_DEVICE bool try_acquire_until(const std::chrono::time_point<Clock, Duration>& deadline) {
    while (!try_acquire()) {
      if (Clock::now() >= deadline) return false;
      rules_hip::pause();
    }
    return true;
  }
  template <typename Rep, typename Period>
  RULES_HIP_HOST_DEVICE bool try_acquire_for(const std::chrono::duration<Rep, Period>& patience) {
    return try_acquire_until(std::chrono::system_clock::now() + patience);
  }

 private:
  atomic<::std::ptrdiff_t, kScope> count_;
};

template <thread_scope kScope>
using binary_semaphore = counting_semaphore<kScope, 1>;

namespace std {

using latch = cuda::latch<thread_scope_system>;
template <ptrdiff_t kLeastMax = INT_MAX>
using counting_semaphore = cuda::counting_semaphore<thread_scope_system, kLeastMax>;
using binary_semaphore = counting_semaphore<1>;

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_SEMAPHORE_H_
