// nvstd::function. A value stays on the side, host or device, that made it.
#ifndef RULES_HIP_LIBCXX_FUNCTION_H_
#define RULES_HIP_LIBCXX_FUNCTION_H_

#include <rules_hip/libcxx/functional.h>

#include <new>

namespace nvstd {

template <typename Signature>
class function;

template <typename Result, typename... Arguments>
class function<Result(Arguments...)> {
  // Room for most closures, since the device's heap is slow.
  struct alignas(16) Room {
    unsigned char bytes[32];
  };

  struct Target {
    RULES_HIP_HOST_DEVICE virtual ~Target() {}
    __host__ __device__ virtual Result call(Arguments&&... arguments) = 0;
    __host__ __device__ virtual Target* copy(Room* room) const = 0;
  };

  template <typename Function>
  struct Holder final : Target {
    RULES_HIP_HOST_DEVICE explicit Holder(const Function& held) : held(held) {}
    RULES_HIP_HOST_DEVICE Result call(Arguments&&... arguments) override {
      return static_cast<Result>(cuda::std::invoke(held, std::forward<Arguments>(arguments)...));
    }
    RULES_HIP_HOST_DEVICE Target* copy(Room* room) const override {
      constexpr bool kFits = sizeof(Holder) <= sizeof(Room) && alignof(Holder) <= alignof(Room);
      return kFits ? new (room) Holder(held) : new Holder(held);
    }

    Function held;
  };

 public:
  using result_type = Result;

  RULES_HIP_HOST_DEVICE function(std::nullptr_t = nullptr) noexcept {}
  RULES_HIP_HOST_DEVICE function(const function& other) { *this = other; }
  template <typename Function, rules_hip::If<!std::is_same<Function, function>::value> = 0>
  RULES_HIP_HOST_DEVICE function(Function callable) {
    if (!is_null(callable)) target_ = Holder<Function>(callable).copy(&room_);
  }
  RULES_HIP_HOST_DEVICE ~function() { clear(); }

  RULES_HIP_HOST_DEVICE function& operator=(const function& other) {
    if (this == &other) return *this;
    clear();
    if (other) target_ = other.target_->copy(&room_);
    return *this;
  }

  RULES_HIP_HOST_DEVICE void swap(function& other) { cuda::std::swap<function>(*this, other); }
  RULES_HIP_HOST_DEVICE explicit operator bool() const noexcept { return target_ != nullptr; }
  RULES_HIP_HOST_DEVICE Result operator()(Arguments... arguments) const {
    if (!target_) rules_hip::throw_or_trap<std::bad_function_call>();
    return target_->call(std::forward<Arguments>(arguments)...);
  }

  RULES_HIP_HOST_DEVICE friend bool operator==(const function& f, std::nullptr_t) noexcept { return !f; }
  RULES_HIP_HOST_DEVICE friend bool operator==(std::nullptr_t, const function& f) noexcept { return !f; }
  RULES_HIP_HOST_DEVICE friend bool operator!=(const function& f, std::nullptr_t) noexcept { return !!f; }
  RULES_HIP_HOST_DEVICE friend bool operator!=(std::nullptr_t, const function& f) noexcept { return !!f; }

 private:
  template <typename Function>
  static constexpr bool is_null(const Function&) {
    return false;
  }
  template <typename Function>
  static constexpr bool is_null(Function* pointer) {
    return pointer == nullptr;
  }

  RULES_HIP_HOST_DEVICE void clear() {
    Target* old = cuda::std::exchange(target_, nullptr);
    if (static_cast<void*>(old) == &room_) {
      old->~Target();
    } else {
      delete old;
    }
  }

  Room room_;
  Target* target_ = nullptr;
};

template <typename Signature>
RULES_HIP_HOST_DEVICE void swap(function<Signature>& a, function<Signature>& b) {
  a.swap(b);
}

}  // namespace nvstd

#endif  // RULES_HIP_LIBCXX_FUNCTION_H_
