// array. The standard library's cannot fill, swap, compare or check an index in device code.
#ifndef RULES_HIP_LIBCXX_ARRAY_H_
#define RULES_HIP_LIBCXX_ARRAY_H_

#include <rules_hip/libcxx/algorithm.h>

#include <array>
#include <iterator>
#include <stdexcept>

namespace cuda {
namespace std {

template <typename T, size_t kSize>
struct array {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = T*;
  using const_iterator = const T*;
  using reverse_iterator = ::std::reverse_iterator<T*>;
  using const_reverse_iterator = ::std::reverse_iterator<const T*>;

#define RULES_HIP_ACCESS(qualifier)                                                              \
  constexpr qualifier T* data() qualifier noexcept { return elements; }                          \
  constexpr qualifier T* begin() qualifier noexcept { return elements; }                         \
  constexpr qualifier T* end() qualifier noexcept { return elements + kSize; }                   \
  constexpr auto rbegin() qualifier noexcept { return ::std::make_reverse_iterator(end()); }     \
  constexpr auto rend() qualifier noexcept { return ::std::make_reverse_iterator(begin()); }     \
  constexpr qualifier T& operator[](size_t index) qualifier noexcept { return elements[index]; } \
  constexpr qualifier T& front() qualifier noexcept { return elements[0]; }                      \
  constexpr qualifier T& back() qualifier noexcept { return elements[kSize - 1]; }               \
  constexpr qualifier T& at(size_t index) qualifier {                                            \
    if (index >= kSize) rules_hip::throw_or_trap<out_of_range>("array::at");                     \
    return elements[index];                                                                      \
  }
  RULES_HIP_ACCESS()
  RULES_HIP_ACCESS(const)
#undef RULES_HIP_ACCESS

  constexpr const T* cbegin() const noexcept { return begin(); }
  constexpr const T* cend() const noexcept { return end(); }
  constexpr auto crbegin() const noexcept { return rbegin(); }
  constexpr auto crend() const noexcept { return rend(); }
  constexpr size_t size() const noexcept { return kSize; }
  constexpr size_t max_size() const noexcept { return kSize; }
  constexpr bool empty() const noexcept { return kSize == 0; }
  constexpr void fill(const T& value) { cuda::std::fill(begin(), end(), value); }
  constexpr void swap(array& other) { cuda::std::swap_ranges(begin(), end(), other.begin()); }

  friend constexpr void swap(array& a, array& b) { a.swap(b); }
  friend constexpr bool operator==(const array& a, const array& b) {
    return cuda::std::equal(a.begin(), a.end(), b.begin());
  }
  friend constexpr bool operator<(const array& a, const array& b) {
    return cuda::std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  }
  RULES_HIP_DERIVED_COMPARISONS((friend), const array& a, const array& b)

  T elements[kSize == 0 ? 1 : kSize];
};

#ifdef __cpp_deduction_guides
template <typename T, typename... Rest>
RULES_HIP_GUIDE array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;
#endif

#define RULES_HIP_GET(reference)                                   \
  template <size_t kIndex, typename T, size_t kSize>               \
  constexpr T reference get(array<T, kSize> reference whole) {     \
    static_assert(kIndex < kSize, "The index is past the array."); \
    return static_cast<T reference>(whole[kIndex]);                \
  }
RULES_HIP_GET(&)
RULES_HIP_GET(const&)
RULES_HIP_GET(&&)
#undef RULES_HIP_GET

}  // namespace std
}  // namespace cuda

template <typename T, std::size_t kSize>
struct std::tuple_size<cuda::std::array<T, kSize>> : tuple_size<array<T, kSize>> {};
template <std::size_t kIndex, typename T, std::size_t kSize>
struct std::tuple_element<kIndex, cuda::std::array<T, kSize>> : tuple_element<kIndex, array<T, kSize>> {};

namespace rules_hip {

template <typename T, std::size_t... kIndex>
constexpr cuda::std::array<std::remove_cv_t<T>, sizeof...(kIndex)> array_of(T* values,
                                                                            std::index_sequence<kIndex...>) {
  return {{values[kIndex]...}};
}

}  // namespace rules_hip

namespace cuda {
namespace std {

template <typename T, size_t kSize>
constexpr array<remove_cv_t<T>, kSize> to_array(const T (&values)[kSize]) {
  return rules_hip::array_of(values, make_index_sequence<kSize>());
}

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_ARRAY_H_
