// libcu++'s atomics, for types of 1, 2, 4 or 8 bytes.
#ifndef RULES_HIP_LIBCXX_ATOMIC_H_
#define RULES_HIP_LIBCXX_ATOMIC_H_

#include <rules_hip/attributes.h>
#include <rules_hip/libcxx/utility.h>

#include <atomic>
#include <cstdint>

namespace cuda {

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

}  // namespace cuda

// Calls the compiler's atomic function: with the scope kScope on a device, where scopes exist.
#ifdef __HIP_DEVICE_COMPILE__
#define RULES_HIP_ATOMIC(name, ...)                                                                 \
  __scoped_atomic_##name(__VA_ARGS__, kScope == cuda::thread_scope_system   ? __MEMORY_SCOPE_SYSTEM \
                                      : kScope == cuda::thread_scope_device ? __MEMORY_SCOPE_DEVICE \
                                                                            : __MEMORY_SCOPE_WRKGRP)
#else
#define RULES_HIP_ATOMIC(name, ...) __atomic_##name(__VA_ARGS__)
#endif
#define RULES_HIP_ORDER cuda::memory_order order = cuda::memory_order_seq_cst

namespace rules_hip {

// Lets other waves run, in a loop that waits for them.
RULES_HIP_HOST_DEVICE void pause() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

// What atomic and atomic_ref share. `Self` has the address().
template <typename Self, typename T, cuda::thread_scope kScope>
class AtomicOperations {
  using Bits = Unsigned<sizeof(T)>;
  using Step = typename std::conditional<std::is_pointer<T>::value, std::ptrdiff_t, T>::type;
  static_assert(sizeof(Bits) == sizeof(T), "An atomic type has 1, 2, 4 or 8 bytes.");

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  RULES_HIP_HOST_DEVICE bool is_lock_free() const volatile { return true; }

  RULES_HIP_HOST_DEVICE T load(RULES_HIP_ORDER) const volatile {
    return bit_cast<T>(RULES_HIP_ATOMIC(load_n, word(), int(order)));
  }
  RULES_HIP_HOST_DEVICE void store(T value, RULES_HIP_ORDER) const volatile {
    RULES_HIP_ATOMIC(store_n, word(), bit_cast<Bits>(value), int(order));
  }
  RULES_HIP_HOST_DEVICE T exchange(T value, RULES_HIP_ORDER) const volatile {
    return bit_cast<T>(RULES_HIP_ATOMIC(exchange_n, word(), bit_cast<Bits>(value), int(order)));
  }
  RULES_HIP_HOST_DEVICE operator T() const volatile { return load(); }

  RULES_HIP_HOST_DEVICE bool compare_exchange_strong(T& expected, T value, cuda::memory_order success,
                                                     cuda::memory_order failure) const volatile {
    Bits seen = bit_cast<Bits>(expected);
    const bool exchanged = RULES_HIP_ATOMIC(compare_exchange_n, word(), &seen, bit_cast<Bits>(value), false,
                                            int(success), int(failure));
    expected = bit_cast<T>(seen);
    return exchanged;
  }
  RULES_HIP_HOST_DEVICE bool compare_exchange_strong(T& expected, T value, RULES_HIP_ORDER) const volatile {
    const cuda::memory_order failure = order == cuda::memory_order_acq_rel   ? cuda::memory_order_acquire
                                       : order == cuda::memory_order_release ? cuda::memory_order_relaxed
                                                                             : order;
    return compare_exchange_strong(expected, value, order, failure);
  }
  template <typename... Orders>
  RULES_HIP_HOST_DEVICE bool compare_exchange_weak(T& expected, T value, Orders... orders) const volatile {
    return compare_exchange_strong(expected, value, orders...);
  }

  // An integer has an instruction for each of these. A floating-point number or a pointer takes the loop.
#define RULES_HIP_FETCH(name, op)                                                                   \
  RULES_HIP_HOST_DEVICE T name(Step step, RULES_HIP_ORDER) const volatile {                         \
    if (!std::is_integral<T>::value) return update([=](T old) -> T { return old op step; }, order); \
    return bit_cast<T>(RULES_HIP_ATOMIC(name, word(), bit_cast<Bits>(step), int(order)));           \
  }                                                                                                 \
  RULES_HIP_HOST_DEVICE T operator op## = (Step step) const volatile { return name(step) op step; }
  RULES_HIP_FETCH(fetch_add, +)
  RULES_HIP_FETCH(fetch_sub, -)
  RULES_HIP_FETCH(fetch_and, &)
  RULES_HIP_FETCH(fetch_or, |)
  RULES_HIP_FETCH(fetch_xor, ^)
#undef RULES_HIP_FETCH

  RULES_HIP_HOST_DEVICE T fetch_min(T value, RULES_HIP_ORDER) const volatile {
    return update([=](T old) { return value < old ? value : old; }, order);
  }
  RULES_HIP_HOST_DEVICE T fetch_max(T value, RULES_HIP_ORDER) const volatile {
    return update([=](T old) { return old < value ? value : old; }, order);
  }

  RULES_HIP_HOST_DEVICE T operator++() const volatile { return *this += 1; }
  RULES_HIP_HOST_DEVICE T operator--() const volatile { return *this -= 1; }
  RULES_HIP_HOST_DEVICE T operator++(int) const volatile { return fetch_add(1); }
  RULES_HIP_HOST_DEVICE T operator--(int) const volatile { return fetch_sub(1); }

  // A waiter polls, so it needs no notice.
  RULES_HIP_HOST_DEVICE void wait(T old, RULES_HIP_ORDER) const volatile {
    while (bit_cast<Bits>(load(order)) == bit_cast<Bits>(old)) pause();
  }
  RULES_HIP_HOST_DEVICE void notify_one() const volatile {}
  RULES_HIP_HOST_DEVICE void notify_all() const volatile {}

 private:
  RULES_HIP_HOST_DEVICE Bits* word() const volatile {
    return reinterpret_cast<Bits*>(static_cast<const volatile Self*>(this)->address());
  }

  template <typename Update>
  RULES_HIP_HOST_DEVICE T update(Update next, cuda::memory_order order) const volatile {
    T old = load(cuda::memory_order_relaxed);
    while (!compare_exchange_strong(old, next(old), order)) {
    }
    return old;
  }
};

}  // namespace rules_hip

namespace cuda {

template <typename T, thread_scope kScope = thread_scope_system>
class atomic : public rules_hip::AtomicOperations<atomic<T, kScope>, T, kScope> {
 public:
  atomic() = default;
  RULES_HIP_HOST_DEVICE constexpr atomic(T value) : value_(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  RULES_HIP_HOST_DEVICE T operator=(T value) { return this->store(value), value; }
  RULES_HIP_HOST_DEVICE T operator=(T value) volatile { return this->store(value), value; }

 private:
  friend rules_hip::AtomicOperations<atomic, T, kScope>;
  RULES_HIP_HOST_DEVICE T* address() const volatile { return const_cast<T*>(&value_); }

  alignas(sizeof(T)) T value_;
};

template <typename T, thread_scope kScope = thread_scope_system>
class atomic_ref : public rules_hip::AtomicOperations<atomic_ref<T, kScope>, T, kScope> {
 public:
  static constexpr ::std::size_t required_alignment = sizeof(T);

  RULES_HIP_HOST_DEVICE explicit atomic_ref(T& value) : address_(&value) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  RULES_HIP_HOST_DEVICE T operator=(T value) const { return this->store(value), value; }

 private:
  friend rules_hip::AtomicOperations<atomic_ref, T, kScope>;
  RULES_HIP_HOST_DEVICE T* address() const volatile { return address_; }

  T* address_;
};

// The fence is for the whole system and sequentially consistent, which serves every request.
RULES_HIP_HOST_DEVICE void atomic_thread_fence(memory_order order, thread_scope = thread_scope_system) {
  if (order != memory_order_relaxed) __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

namespace std {

template <typename T>
using atomic = cuda::atomic<T>;
template <typename T>
using atomic_ref = cuda::atomic_ref<T>;
using cuda::atomic_thread_fence;

using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_size_t = atomic<size_t>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;

class atomic_flag {
 public:
  constexpr atomic_flag(bool set = false) noexcept : set_(set) {}

  RULES_HIP_HOST_DEVICE bool test(RULES_HIP_ORDER) const volatile { return set_.load(order); }
  RULES_HIP_HOST_DEVICE bool test_and_set(RULES_HIP_ORDER) volatile { return set_.exchange(1, order); }
  RULES_HIP_HOST_DEVICE void clear(RULES_HIP_ORDER) volatile { set_.store(0, order); }
  RULES_HIP_HOST_DEVICE void wait(bool old, RULES_HIP_ORDER) const volatile { set_.wait(old, order); }
  RULES_HIP_HOST_DEVICE void notify_one() volatile {}
  RULES_HIP_HOST_DEVICE void notify_all() volatile {}

 private:
  atomic<int> set_;
};

}  // namespace std
}  // namespace cuda

#undef RULES_HIP_ORDER
#undef RULES_HIP_ATOMIC

#endif  // RULES_HIP_LIBCXX_ATOMIC_H_
