// Pointers with hints for NVIDIA's L2 cache. The hints change no result, and are dropped.
#ifndef RULES_HIP_LIBCXX_ANNOTATED_PTR_H_
#define RULES_HIP_LIBCXX_ANNOTATED_PTR_H_

#include <rules_hip/libcxx/type_traits.h>

namespace cuda {

struct access_property {
  struct shared {};
  struct global {};
  struct normal {};
  struct persisting {};
  struct streaming {};

  template <typename... Hints>
  constexpr access_property(Hints...) noexcept {}
};

template <typename T, typename Property>
class annotated_ptr {
 public:
  using value_type = T;
  using size_type = ::std::size_t;
  using reference = T&;
  using pointer = T*;
  using const_pointer = const T*;
  using difference_type = ::std::ptrdiff_t;

  annotated_ptr() = default;
  constexpr explicit annotated_ptr(T* address, access_property = {}) noexcept : address_(address) {}
  template <typename U, typename Other>
  constexpr annotated_ptr(const annotated_ptr<U, Other>& other) noexcept : address_(other.get()) {}

  constexpr T* get() const noexcept { return address_; }
  constexpr T* operator->() const noexcept { return address_; }
  constexpr T& operator*() const noexcept { return *address_; }
  constexpr T& operator[](::std::ptrdiff_t index) const noexcept { return address_[index]; }
  constexpr ::std::ptrdiff_t operator-(annotated_ptr other) const noexcept {
    return address_ - other.address_;
  }
  constexpr explicit operator bool() const noexcept { return address_ != nullptr; }

 private:
  T* address_ = nullptr;
};

template <typename T>
constexpr T* associate_access_property(T* address, access_property) noexcept {
  return address;
}

RULES_HIP_HOST_DEVICE void apply_access_property(const volatile void*, ::std::size_t,
                                                 access_property) noexcept {}
RULES_HIP_HOST_DEVICE void discard_memory(volatile void*, ::std::size_t) noexcept {}

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_ANNOTATED_PTR_H_
