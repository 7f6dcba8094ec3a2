// The standard library's constexpr functions, such as array::at, throw by way of these helpers. In device
// code they trap. This comes before any header that calls one, since a qualified call sees no later overload.
#ifndef RULES_HIP_DEVICE_THROW_H_
#define RULES_HIP_DEVICE_THROW_H_

#define RULES_HIP_TRAPS(name)                                                 \
  template <typename... Arguments>                                            \
  __attribute__((device, noreturn)) inline void name(Arguments...) noexcept { \
    __builtin_trap();                                                         \
  }

#ifdef __GLIBCXX__
namespace std {
_GLIBCXX_BEGIN_NAMESPACE_VERSION
RULES_HIP_TRAPS(__throw_bad_optional_access)
RULES_HIP_TRAPS(__throw_bad_variant_access)
RULES_HIP_TRAPS(__throw_length_error)
RULES_HIP_TRAPS(__throw_out_of_range)
RULES_HIP_TRAPS(__throw_out_of_range_fmt)
_GLIBCXX_END_NAMESPACE_VERSION
}  // namespace std
#elif defined(_LIBCPP_VERSION)
_LIBCPP_BEGIN_NAMESPACE_STD
RULES_HIP_TRAPS(__throw_bad_optional_access)
RULES_HIP_TRAPS(__throw_bad_variant_access)
RULES_HIP_TRAPS(__throw_length_error)
RULES_HIP_TRAPS(__throw_out_of_range)
_LIBCPP_END_NAMESPACE_STD
#elif defined(_MSVC_STL_VERSION)
namespace std {
RULES_HIP_TRAPS(_Throw_bad_optional_access)
RULES_HIP_TRAPS(_Throw_bad_variant_access)
RULES_HIP_TRAPS(_Xlength_error)
RULES_HIP_TRAPS(_Xout_of_range)
}  // namespace std
#endif

#undef RULES_HIP_TRAPS

#endif  // RULES_HIP_DEVICE_THROW_H_
