// libcu++'s barrier, which threads arrive at and wait for in two steps, and the copies that it can wait for.
#ifndef RULES_HIP_LIBCXX_BARRIER_H_
#define RULES_HIP_LIBCXX_BARRIER_H_

#include <rules_hip/groups/copy.h>
#include <rules_hip/libcxx/atomic.h>

#include <new>

namespace rules_hip {

struct NoCompletion {
  RULES_HIP_HOST_DEVICE void operator()() const {}
};

// The group of just the calling thread.
struct Alone {
  RULES_HIP_HOST_DEVICE unsigned size() const { return 1; }
  RULES_HIP_HOST_DEVICE unsigned thread_rank() const { return 0; }
};

}  // namespace rules_hip

namespace cuda {

template <thread_scope kScope, typename Completion = rules_hip::NoCompletion>
class barrier {
 public:
  using arrival_token = unsigned;

  barrier() = default;
  RULES_HIP_HOST_DEVICE explicit barrier(::std::ptrdiff_t expected, Completion completion = Completion())
      : expected_(expected), missing_(expected), phase_(0), completion_(completion) {}

  // A __shared__ variable has no constructor, so one thread calls this.
  RULES_HIP_HOST_DEVICE friend void init(barrier* self, ::std::ptrdiff_t expected,
                                         Completion completion = Completion()) {
    new (self) barrier(expected, completion);
  }

  RULES_HIP_HOST_DEVICE static constexpr ::std::ptrdiff_t(max)() { return 0x7fffffff; }

  RULES_HIP_HOST_DEVICE arrival_token arrive(::std::ptrdiff_t count = 1) {
    const unsigned phase = phase_.load(memory_order_relaxed);
    if (missing_.fetch_sub(count, memory_order_acq_rel) == count) {
      completion_();
      missing_.store(expected_.load(memory_order_relaxed), memory_order_relaxed);
      phase_.store(phase + 1, memory_order_release);
    }
    return phase;
  }

  RULES_HIP_HOST_DEVICE void wait(arrival_token&& phase) const { phase_.wait(phase, memory_order_acquire); }
  RULES_HIP_HOST_DEVICE void wait_parity(bool parity) const {
    while (phase_.load(memory_order_acquire) % 2 == parity) rules_hip::pause();
  }
  RULES_HIP_HOST_DEVICE void arrive_and_wait() { wait(arrive()); }
  RULES_HIP_HOST_DEVICE void arrive_and_drop() {
    expected_.fetch_sub(1, memory_order_relaxed);
    arrive();
  }

 private:
  atomic<int, kScope> expected_, missing_;
  atomic<unsigned, kScope> phase_;
  Completion completion_;
};

namespace std {

template <typename Completion = rules_hip::NoCompletion>
using barrier = cuda::barrier<thread_scope_system, Completion>;

}  // namespace std

template <::std::size_t kAlignment>
struct aligned_size_t {
  static constexpr ::std::size_t align = kAlignment;
  RULES_HIP_HOST_DEVICE explicit constexpr aligned_size_t(::std::size_t bytes) : value(bytes) {}
  RULES_HIP_HOST_DEVICE constexpr operator ::std::size_t() const { return value; }
  ::std::size_t value;
};

// The copy is done at once, so the barrier or pipeline that it is bound to has nothing more to wait for.

template <typename Group, typename Waiter>
RULES_HIP_HOST_DEVICE void memcpy_async(const Group& group, void* to, const void* from, ::std::size_t bytes,
                                        Waiter&) {
  rules_hip::groups::copy(group, to, from, bytes);
}

template <typename Waiter>
RULES_HIP_HOST_DEVICE void memcpy_async(void* to, const void* from, ::std::size_t bytes, Waiter&) {
  rules_hip::groups::copy(rules_hip::Alone(), to, from, bytes);
}

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_BARRIER_H_
