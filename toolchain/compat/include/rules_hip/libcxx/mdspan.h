// C++23's mdspan, which libcu++ has in older dialects too. There, an element is view(i, j).
#ifndef RULES_HIP_LIBCXX_MDSPAN_H_
#define RULES_HIP_LIBCXX_MDSPAN_H_

#include <rules_hip/libcxx/span.h>
#include <rules_hip/libcxx/tuple.h>

namespace rules_hip {

template <typename Index, typename... Given>
using IfIndices = If<(std::is_convertible_v<Given, Index> && ...)>;

}  // namespace rules_hip

namespace cuda::std {

template <typename Index, size_t... kExtents>
class extents {
 public:
  using index_type = Index;
  using size_type = make_unsigned_t<Index>;
  using rank_type = size_t;

  static constexpr size_t rank() noexcept { return sizeof...(kExtents); }
  static constexpr size_t rank_dynamic() noexcept { return (size_t(kExtents == dynamic_extent) + ... + 0); }
  static constexpr size_t static_extent(size_t axis) noexcept {
    return array<size_t, rank()>{kExtents...}[axis];
  }
  constexpr Index extent(size_t axis) const noexcept {
    return static_extent(axis) == dynamic_extent ? sizes_[axis] : static_extent(axis);
  }

  extents() = default;
  // These take all the extents, or just the dynamic ones.
  template <typename Given, size_t kCount, rules_hip::If<kCount == rank() || kCount == rank_dynamic()> = 0>
  constexpr extents(const array<Given, kCount>& given) noexcept {
    for (size_t axis = 0, next = 0; axis < rank(); ++axis) {
      if (kCount == rank() || static_extent(axis) == dynamic_extent) sizes_[axis] = given[next++];
    }
  }
  template <typename... Given, rules_hip::IfIndices<Index, Given...> = 0>
  constexpr explicit extents(Given... given) noexcept
      : extents(array<Index, sizeof...(Given)>{Index(given)...}) {}
  template <typename Other, size_t... kOthers, rules_hip::If<sizeof...(kOthers) == rank()> = 0>
  constexpr extents(const extents<Other, kOthers...>& other) noexcept {
    for (size_t axis = 0; axis < rank(); ++axis) sizes_[axis] = other.extent(axis);
  }

  template <typename Other, size_t... kOthers>
  constexpr bool operator==(const extents<Other, kOthers...>& other) const noexcept {
    bool same = rank() == other.rank();
    for (size_t axis = 0; same && axis < rank(); ++axis) same = cmp_equal(extent(axis), other.extent(axis));
    return same;
  }
  template <typename Other, size_t... kOthers>
  constexpr bool operator!=(const extents<Other, kOthers...>& other) const noexcept {
    return !(*this == other);
  }

 private:
  array<Index, sizeof...(kExtents)> sizes_{};
};

template <typename... Given>
RULES_HIP_GUIDE explicit extents(Given...) -> extents<size_t, (sizeof(Given), dynamic_extent)...>;

}  // namespace cuda::std

namespace rules_hip {

template <typename Index, std::size_t... kAxis>
constexpr cuda::std::extents<Index, (kAxis, cuda::std::dynamic_extent)...> dynamic_extents(
    std::index_sequence<kAxis...>) {
  return {};
}

// The product of the extents from axis `first` up to `last`.
template <typename Extents>
constexpr auto volume(const Extents& extents, std::size_t first = 0, std::size_t last = Extents::rank()) {
  typename Extents::index_type product = 1;
  for (; first < last; ++first) product *= extents.extent(first);
  return product;
}

// What the layouts share. `Self` has the stride().
template <typename Self, typename Layout, typename Extents>
class Mapping {
 public:
  using extents_type = Extents;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = std::size_t;
  using layout_type = Layout;

  Mapping() = default;
  constexpr Mapping(const Extents& extents) noexcept : extents_(extents) {}

  constexpr const Extents& extents() const noexcept { return extents_; }

  template <typename... Given, If<sizeof...(Given) == Extents::rank()> = 0>
  constexpr index_type operator()(Given... indices) const noexcept {
    index_type offset = 0;
    [[maybe_unused]] std::size_t axis = 0;
    ((offset += index_type(indices) * self().stride(axis++)), ...);
    return offset;
  }

  constexpr index_type required_span_size() const noexcept {
    index_type size = 1;
    for (std::size_t axis = 0; axis < Extents::rank(); ++axis)
      size += (extents_.extent(axis) - 1) * self().stride(axis);
    return volume(extents_) == 0 ? 0 : size;
  }

  static constexpr bool is_always_unique() noexcept { return true; }
  static constexpr bool is_always_strided() noexcept { return true; }
  static constexpr bool is_always_exhaustive() noexcept { return true; }
  static constexpr bool is_unique() noexcept { return true; }
  static constexpr bool is_strided() noexcept { return true; }
  constexpr bool is_exhaustive() const noexcept { return required_span_size() == volume(extents_); }

 private:
  constexpr const Self& self() const { return static_cast<const Self&>(*this); }

  Extents extents_;
};

}  // namespace rules_hip

namespace cuda::std {

template <typename Index, size_t kRank>
using dextents = decltype(rules_hip::dynamic_extents<Index>(make_index_sequence<kRank>()));
template <size_t kRank, typename Index = size_t>
using dims = dextents<Index, kRank>;

#define RULES_HIP_PACKED_LAYOUT(Layout, ...)                                                \
  struct Layout {                                                                           \
    template <typename Extents>                                                             \
    struct mapping : rules_hip::Mapping<mapping<Extents>, Layout, Extents> {                \
      mapping() = default;                                                                  \
      constexpr mapping(const Extents& extents) noexcept : mapping::Mapping(extents) {}     \
      template <typename Other>                                                             \
      constexpr mapping(const mapping<Other>& other) noexcept : mapping(other.extents()) {} \
      constexpr auto stride(size_t axis) const noexcept {                                   \
        return rules_hip::volume(this->extents(), __VA_ARGS__);                             \
      }                                                                                     \
    };                                                                                      \
  };
RULES_HIP_PACKED_LAYOUT(layout_right, axis + 1)
RULES_HIP_PACKED_LAYOUT(layout_left, 0, axis)
#undef RULES_HIP_PACKED_LAYOUT

struct layout_stride {
  template <typename Extents>
  class mapping : public rules_hip::Mapping<mapping<Extents>, layout_stride, Extents> {
    using Index = typename Extents::index_type;

   public:
    constexpr mapping() noexcept : mapping(layout_right::mapping<Extents>()) {}
    template <typename Given>
    constexpr mapping(const Extents& extents, const array<Given, Extents::rank()>& strides) noexcept
        : mapping::Mapping(extents) {
      cuda::std::copy(strides.begin(), strides.end(), strides_.begin());
    }
    template <typename Other, typename = typename Other::layout_type>
    constexpr mapping(const Other& other) noexcept : mapping::Mapping(other.extents()) {
      for (size_t axis = 0; axis < Extents::rank(); ++axis) strides_[axis] = other.stride(axis);
    }

    static constexpr bool is_always_exhaustive() noexcept { return false; }
    constexpr Index stride(size_t axis) const noexcept { return strides_[axis]; }
    constexpr array<Index, Extents::rank()> strides() const noexcept { return strides_; }

   private:
    array<Index, Extents::rank()> strides_{};
  };
};

template <typename T>
struct default_accessor {
  using offset_policy = default_accessor;
  using element_type = T;
  using reference = T&;
  using data_handle_type = T*;

  default_accessor() = default;
  template <typename U>
  constexpr default_accessor(default_accessor<U>) noexcept {}
  constexpr T& access(T* data, size_t index) const noexcept { return data[index]; }
  constexpr T* offset(T* data, size_t index) const noexcept { return data + index; }
};

template <typename T, typename Extents, typename Layout = layout_right,
          typename Accessor = default_accessor<T>>
class mdspan {
 public:
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  using mapping_type = typename Layout::template mapping<Extents>;
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = size_t;
  using data_handle_type = typename Accessor::data_handle_type;
  using reference = typename Accessor::reference;

  mdspan() = default;
  constexpr mdspan(data_handle_type data, const mapping_type& mapping, const Accessor& accessor = {})
      : data_(data), mapping_(mapping), accessor_(accessor) {}
  constexpr mdspan(data_handle_type data, const Extents& extents) : mdspan(data, mapping_type(extents)) {}
  template <typename... Given, rules_hip::IfIndices<index_type, Given...> = 0>
  constexpr explicit mdspan(data_handle_type data, Given... given) : mdspan(data, Extents(given...)) {}
  template <typename U, typename E, typename L, typename A>
  constexpr mdspan(const mdspan<U, E, L, A>& other)
      : mdspan(other.data_handle(), other.mapping(), other.accessor()) {}

  template <typename... Given>
  constexpr reference operator()(Given... indices) const {
    return accessor_.access(data_, mapping_(indices...));
  }
  constexpr reference operator[](index_type index) const { return (*this)(index); }
  template <typename Given>
  constexpr reference operator[](const array<Given, Extents::rank()>& indices) const {
    return rules_hip::apply_at(*this, indices, make_index_sequence<rank()>());
  }

  static constexpr size_t rank() noexcept { return Extents::rank(); }
  static constexpr size_t rank_dynamic() noexcept { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t axis) noexcept { return Extents::static_extent(axis); }
  constexpr const Extents& extents() const noexcept { return mapping_.extents(); }
  constexpr index_type extent(size_t axis) const noexcept { return extents().extent(axis); }
  constexpr index_type stride(size_t axis) const { return mapping_.stride(axis); }
  constexpr size_type size() const noexcept { return rules_hip::volume(extents()); }
  constexpr bool empty() const noexcept { return size() == 0; }
  constexpr bool is_unique() const { return mapping_.is_unique(); }
  constexpr bool is_strided() const { return mapping_.is_strided(); }
  constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
  constexpr const data_handle_type& data_handle() const noexcept { return data_; }
  constexpr const mapping_type& mapping() const noexcept { return mapping_; }
  constexpr const Accessor& accessor() const noexcept { return accessor_; }

 private:
  data_handle_type data_{};
  mapping_type mapping_;
  Accessor accessor_;
};

template <typename T, size_t kCount>
RULES_HIP_GUIDE mdspan(T (&)[kCount]) -> mdspan<T, extents<size_t, kCount>>;
template <typename Pointer, rules_hip::If<is_pointer_v<remove_reference_t<Pointer>>> = 0>
RULES_HIP_GUIDE mdspan(Pointer&&) -> mdspan<remove_pointer_t<remove_reference_t<Pointer>>, extents<size_t>>;
template <typename T, typename First, typename... Given, rules_hip::IfIndices<size_t, First, Given...> = 0>
RULES_HIP_GUIDE explicit mdspan(T*, First, Given...) -> mdspan<T, dextents<size_t, 1 + sizeof...(Given)>>;
template <typename T, typename Index, size_t... kExtents>
RULES_HIP_GUIDE mdspan(T*, const extents<Index, kExtents...>&) -> mdspan<T, extents<Index, kExtents...>>;
template <typename T, typename Mapping>
RULES_HIP_GUIDE mdspan(T*, const Mapping&)
    -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;

}  // namespace cuda::std

#endif  // RULES_HIP_LIBCXX_MDSPAN_H_
