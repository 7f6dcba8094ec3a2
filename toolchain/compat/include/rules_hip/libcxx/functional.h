// The function objects of <cuda/std/functional> and <cuda/functional>.
#ifndef RULES_HIP_LIBCXX_FUNCTIONAL_H_
#define RULES_HIP_LIBCXX_FUNCTIONAL_H_

#include <rules_hip/libcxx/utility.h>

#include <functional>

namespace cuda {
namespace std {

struct identity {
  using is_transparent = void;
  template <typename T>
  constexpr T&& operator()(T&& value) const noexcept {
    return ::std::forward<T>(value);
  }
};

template <typename T>
class reference_wrapper {
 public:
  using type = T;
  constexpr reference_wrapper(T& object) noexcept : object_(__builtin_addressof(object)) {}
  reference_wrapper(T&&) = delete;
  constexpr operator T&() const noexcept { return *object_; }
  constexpr T& get() const noexcept { return *object_; }
  template <typename... Arguments>
  constexpr decltype(auto) operator()(Arguments&&... arguments) const {
    return get()(::std::forward<Arguments>(arguments)...);
  }

 private:
  T* object_;
};

template <typename T>
constexpr reference_wrapper<T> ref(T& object) noexcept {
  return object;
}
template <typename T>
constexpr reference_wrapper<const T> cref(const T& object) noexcept {
  return object;
}

}  // namespace std
}  // namespace cuda

namespace rules_hip {

template <typename T>
struct Unwrap<cuda::std::reference_wrapper<T>> : std::enable_if<true, T&> {};

// The object of a call through a pointer to a member of Class.
template <typename Class, typename T, If<std::is_base_of<Class, std::decay_t<T>>::value> = 0>
constexpr T&& object_of(T&& object) {
  return std::forward<T>(object);
}
template <typename Class, typename T, If<!std::is_base_of<Class, std::decay_t<T>>::value> = 0>
constexpr auto object_of(T&& pointer) -> decltype(*pointer) {
  return *pointer;
}
template <typename Class, typename T>
constexpr T& object_of(cuda::std::reference_wrapper<T> wrapper) {
  return wrapper;
}

template <typename Result, typename Function>
struct Proclaimed {
  template <typename... Arguments>
  constexpr Result operator()(Arguments&&... arguments) const {
    return function(std::forward<Arguments>(arguments)...);
  }
  template <typename... Arguments>
  constexpr Result operator()(Arguments&&... arguments) {
    return function(std::forward<Arguments>(arguments)...);
  }

  Function function;
};

}  // namespace rules_hip

namespace cuda {
namespace std {

template <typename Function, typename... Arguments,
          rules_hip::If<!is_member_pointer<decay_t<Function>>::value> = 0>
constexpr decltype(auto) invoke(Function&& function, Arguments&&... arguments) {
  return ::std::forward<Function>(function)(::std::forward<Arguments>(arguments)...);
}

template <typename Member, typename Class, typename Object, typename... Arguments,
          rules_hip::If<is_function<Member>::value> = 0>
constexpr decltype(auto) invoke(Member Class::* member, Object&& object, Arguments&&... arguments) {
  return (rules_hip::object_of<Class>(::std::forward<Object>(object)).*
          member)(::std::forward<Arguments>(arguments)...);
}

template <typename Member, typename Class, typename Object, rules_hip::If<!is_function<Member>::value> = 0>
constexpr decltype(auto) invoke(Member Class::* member, Object&& object) {
  return (rules_hip::object_of<Class>(::std::forward<Object>(object)).*member);
}

}  // namespace std

template <typename Result, typename Function>
constexpr rules_hip::Proclaimed<Result, ::std::decay_t<Function>> proclaim_return_type(Function&& function) {
  return {::std::forward<Function>(function)};
}

// Only a licence for Thrust to optimise.
template <typename Function>
constexpr ::std::decay_t<Function> proclaim_copyable_arguments(Function&& function) {
  return ::std::forward<Function>(function);
}

#define RULES_HIP_EXTREME(name, answer)                                             \
  template <typename T = void>                                                      \
  struct name {                                                                     \
    constexpr T operator()(const T& a, const T& b) const { return answer; }         \
  };                                                                                \
  template <>                                                                       \
  struct name<void> {                                                               \
    template <typename A, typename B>                                               \
    constexpr ::std::common_type_t<A, B> operator()(const A& a, const B& b) const { \
      return answer;                                                                \
    }                                                                               \
  };
RULES_HIP_EXTREME(maximum, a < b ? b : a)
RULES_HIP_EXTREME(minimum, a < b ? a : b)
#undef RULES_HIP_EXTREME

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_FUNCTIONAL_H_
