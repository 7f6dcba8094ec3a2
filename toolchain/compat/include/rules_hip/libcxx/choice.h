// What optional, variant and expected are made of: one value out of several types. It is trivially copyable
// if they all are, so that it can be a kernel's argument or be copied as bytes.
#ifndef RULES_HIP_LIBCXX_CHOICE_H_
#define RULES_HIP_LIBCXX_CHOICE_H_

#include <rules_hip/libcxx/functional.h>

#include <new>

namespace rules_hip {

template <std::size_t kIndex>
using Index = std::integral_constant<std::size_t, kIndex>;

template <bool kTrivial, typename... T>
union Alternatives {};

#define RULES_HIP_ALTERNATIVES(trivial, destructor)                           \
  template <typename Head, typename... Tail>                                  \
  union Alternatives<trivial, Head, Tail...> {                                \
    constexpr Alternatives() : tail() {}                                      \
    template <typename... Arguments>                                          \
    constexpr Alternatives(Index<0>, Arguments&&... arguments)                \
        : head(std::forward<Arguments>(arguments)...) {}                      \
    template <std::size_t kIndex, typename... Arguments>                      \
    constexpr Alternatives(Index<kIndex>, Arguments&&... arguments)           \
        : tail(Index<kIndex - 1>(), std::forward<Arguments>(arguments)...) {} \
    destructor Head head;                                                     \
    Alternatives<trivial, Tail...> tail;                                      \
  };
RULES_HIP_ALTERNATIVES(true, )
RULES_HIP_ALTERNATIVES(false, RULES_HIP_HOST_DEVICE ~Alternatives(){})
#undef RULES_HIP_ALTERNATIVES

template <std::size_t kIndex, typename Union>
constexpr auto&& alternative(Union&& all) {
  if constexpr (kIndex == 0) {
    return std::forward<Union>(all).head;
  } else {
    return rules_hip::alternative<kIndex - 1>(std::forward<Union>(all).tail);
  }
}

// Calls function(Index<index>()), for an index below kCount.
template <std::size_t kCount, std::size_t kFirst = 0, typename Function>
constexpr decltype(auto) with_index(std::size_t index, Function&& function) {
  if constexpr (kFirst + 1 < kCount) {
    if (index != kFirst) return rules_hip::with_index<kCount, kFirst + 1>(index, function);
  }
  return function(Index<kFirst>());
}

template <bool kTrivial, typename... T>
struct ChoiceStorage {
  // After a constructor has thrown.
  static constexpr unsigned char kNone = 255;
  static_assert(sizeof...(T) < kNone);

  ChoiceStorage() = default;
  template <std::size_t kIndex, typename... Arguments>
  constexpr ChoiceStorage(Index<kIndex> which, Arguments&&... arguments)
      : all(which, std::forward<Arguments>(arguments)...), index(kIndex) {}

  template <std::size_t kIndex, typename... Arguments>
  RULES_HIP_HOST_DEVICE auto& emplace(Arguments&&... arguments) {
    destroy();
    using Type = std::tuple_element_t<kIndex, std::tuple<T...>>;
    Type& made = *::new (static_cast<void*>(&all)) Type(std::forward<Arguments>(arguments)...);
    index = kIndex;
    return made;
  }

  // Assigns to the value if it is that alternative, and otherwise replaces it.
  template <std::size_t kIndex, typename Value>
  constexpr void set(Value&& value) {
    if (index == kIndex) {
      rules_hip::alternative<kIndex>(all) = std::forward<Value>(value);
    } else {
      emplace<kIndex>(std::forward<Value>(value));
    }
  }

  RULES_HIP_HOST_DEVICE void destroy() {
    if (index == kNone) return;
    with_index<sizeof...(T)>(cuda::std::exchange(index, kNone), [&](auto which) {
      using Type = std::tuple_element_t<which, std::tuple<T...>>;
      rules_hip::alternative<which>(all).~Type();
    });
  }

  Alternatives<kTrivial, T...> all;
  unsigned char index = kNone;
};

template <typename... T>
struct ManagedChoice : ChoiceStorage<false, T...> {
  template <std::size_t kIndex, typename... Arguments>
  RULES_HIP_HOST_DEVICE ManagedChoice(Index<kIndex> which, Arguments&&... arguments)
      : ChoiceStorage<false, T...>(which, std::forward<Arguments>(arguments)...) {}
  RULES_HIP_HOST_DEVICE ManagedChoice(const ManagedChoice& other) { construct(other); }
  RULES_HIP_HOST_DEVICE ManagedChoice(ManagedChoice&& other) noexcept(
      (std::is_nothrow_move_constructible_v<T> && ...)) {
    construct(std::move(other));
  }
  RULES_HIP_HOST_DEVICE ManagedChoice& operator=(const ManagedChoice& other) { return assign(other); }
  RULES_HIP_HOST_DEVICE ManagedChoice& operator=(ManagedChoice&& other) { return assign(std::move(other)); }
  RULES_HIP_HOST_DEVICE ~ManagedChoice() { this->destroy(); }

 private:
  template <typename Other>
  RULES_HIP_HOST_DEVICE void construct(Other&& other) {
    if (other.index == this->kNone) return;
    with_index<sizeof...(T)>(other.index, [&](auto which) {
      this->template emplace<which>(rules_hip::alternative<which>(std::forward<Other>(other).all));
    });
  }

  template <typename Other>
  RULES_HIP_HOST_DEVICE ManagedChoice& assign(Other&& other) {
    if (other.index == this->kNone) return this->destroy(), *this;
    with_index<sizeof...(T)>(other.index, [&](auto which) {
      this->template set<which>(rules_hip::alternative<which>(std::forward<Other>(other).all));
    });
    return *this;
  }
};

template <typename... T>
struct MoveOnlyChoice : ManagedChoice<T...> {
  template <std::size_t kIndex, typename... Arguments>
  RULES_HIP_HOST_DEVICE MoveOnlyChoice(Index<kIndex> which, Arguments&&... arguments)
      : ManagedChoice<T...>(which, std::forward<Arguments>(arguments)...) {}
  MoveOnlyChoice(MoveOnlyChoice&&) = default;
  MoveOnlyChoice& operator=(MoveOnlyChoice&&) = default;
};

template <typename... T>
using Choice = std::conditional_t<
    (std::is_trivially_copyable_v<T> && ...), ChoiceStorage<true, T...>,
    std::conditional_t<(std::is_copy_constructible_v<T> && ...), ManagedChoice<T...>, MoveOnlyChoice<T...>>>;

// The alternative that holds nothing.
struct Nothing {};

}  // namespace rules_hip

// Calls define(qualifiers, cast) for each way to reach a value through *this.
#define RULES_HIP_EACH_REFERENCE(define) \
  define(&, ) define(const&, ) define(&&, ::std::move) define(const&&, ::std::move)

#define RULES_HIP_EACH_COMPARISON(define) define(==) define(!=) define(<) define(>) define(<=) define(>=)

#endif  // RULES_HIP_LIBCXX_CHOICE_H_
