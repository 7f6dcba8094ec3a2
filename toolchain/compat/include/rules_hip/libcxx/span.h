// C++20's span, which libcu++ has in older dialects too.
#ifndef RULES_HIP_LIBCXX_SPAN_H_
#define RULES_HIP_LIBCXX_SPAN_H_

#include <rules_hip/libcxx/array.h>

namespace cuda::std {

inline constexpr size_t dynamic_extent = -1;

template <typename T, size_t kExtent = dynamic_extent>
class span {
  template <typename Pointer>
  using IfElements = rules_hip::If<is_convertible_v<remove_pointer_t<Pointer> (*)[], T (*)[]>>;

 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = ::std::reverse_iterator<T*>;
  static constexpr size_t extent = kExtent;

  span() = default;
  constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  // A template, so that a count of 0 is not taken for a pointer.
  template <typename End, rules_hip::If<is_pointer_v<End>> = 0>
  constexpr span(T* first, End last) : span(first, last - first) {}
  template <typename Range, IfElements<decltype(::std::data(declval<Range&>()))> = 0>
  constexpr span(Range&& range) : span(::std::data(range), ::std::size(range)) {}

  constexpr T* data() const noexcept { return data_; }
  constexpr size_t size() const noexcept { return kExtent == dynamic_extent ? size_ : kExtent; }
  constexpr size_t size_bytes() const noexcept { return size() * sizeof(T); }
  constexpr bool empty() const noexcept { return size() == 0; }
  constexpr T* begin() const noexcept { return data_; }
  constexpr T* end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  constexpr T& operator[](size_t index) const noexcept { return data_[index]; }
  constexpr T& front() const noexcept { return data_[0]; }
  constexpr T& back() const noexcept { return data_[size() - 1]; }
  constexpr T& at(size_t index) const {
    if (index >= size()) rules_hip::throw_or_trap<out_of_range>("span::at");
    return data_[index];
  }

  constexpr span<T> first(size_t count) const noexcept { return {data_, count}; }
  constexpr span<T> last(size_t count) const noexcept { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const noexcept {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }
  template <size_t kCount>
  constexpr span<T, kCount> first() const noexcept {
    return first(kCount);
  }
  template <size_t kCount>
  constexpr span<T, kCount> last() const noexcept {
    return last(kCount);
  }
  template <size_t kOffset, size_t kCount = dynamic_extent>
  constexpr auto subspan() const noexcept {
    constexpr bool kToTheEnd = kCount == dynamic_extent && kExtent != dynamic_extent;
    return span<T, (kToTheEnd ? kExtent - kOffset : kCount)>(subspan(kOffset, kCount));
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

template <typename T, typename SizeOrEnd>
RULES_HIP_GUIDE span(T*, SizeOrEnd) -> span<T>;
template <typename T, size_t kSize>
RULES_HIP_GUIDE span(T (&)[kSize]) -> span<T, kSize>;
template <typename T, size_t kSize>
RULES_HIP_GUIDE span(array<T, kSize>&) -> span<T, kSize>;
template <typename T, size_t kSize>
RULES_HIP_GUIDE span(const array<T, kSize>&) -> span<const T, kSize>;
template <typename Range>
RULES_HIP_GUIDE span(Range&&) -> span<remove_pointer_t<decltype(::std::data(declval<Range&>()))>>;

#define RULES_HIP_BYTES(name, Byte)                                               \
  template <typename T, size_t kExtent>                                           \
  RULES_HIP_HOST_DEVICE auto name(span<T, kExtent> items) noexcept {              \
    return span<Byte, kExtent == dynamic_extent ? kExtent : kExtent * sizeof(T)>( \
        reinterpret_cast<Byte*>(items.data()), items.size_bytes());               \
  }
RULES_HIP_BYTES(as_bytes, const byte)
RULES_HIP_BYTES(as_writable_bytes, byte)
#undef RULES_HIP_BYTES

}  // namespace cuda::std

#endif  // RULES_HIP_LIBCXX_SPAN_H_
