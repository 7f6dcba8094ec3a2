// Loads and stores with a cache hint.
//
// "Streaming" and "last use" become non-temporal accesses. Programs use __ldcg, __ldcv and __stwt to talk to
// other blocks, so those must get past the first-level cache: on an AMD GPU a volatile access does.
#ifndef RULES_HIP_DEVICE_CACHE_HINTS_H_
#define RULES_HIP_DEVICE_CACHE_HINTS_H_

#include <rules_hip/attributes.h>

namespace rules_hip {

enum class Caching { kStreaming, kCoherent };

// A T as an array of the widest words that its alignment allows, since a hint applies to no class type.
template <typename T>
struct Words {
  static constexpr unsigned kWidth = alignof(T) < 16 ? alignof(T) : 16;
  static constexpr unsigned kCount = sizeof(T) / kWidth;
  typedef unsigned Quad __attribute__((ext_vector_type(4)));
  typedef typename std::conditional<kWidth == 16, Quad, Unsigned<kWidth>>::type Word
      __attribute__((may_alias));

  RULES_HIP_DEVICE static T load(const T* address, Caching caching) {
    const Word* const from = reinterpret_cast<const Word*>(address);
    Words value;
    for (unsigned i = 0; i < kCount; ++i) {
      value.words[i] = caching == Caching::kStreaming ? __builtin_nontemporal_load(from + i)
                                                      : *const_cast<const volatile Word*>(from + i);
    }
    return bit_cast<T>(value);
  }

  RULES_HIP_DEVICE static void store(T* address, const T& value, Caching caching) {
    Word* const to = reinterpret_cast<Word*>(address);
    const Words from = bit_cast<Words>(value);
    for (unsigned i = 0; i < kCount; ++i) {
      if (caching == Caching::kStreaming) {
        __builtin_nontemporal_store(from.words[i], to + i);
      } else {
        *const_cast<volatile Word*>(to + i) = from.words[i];
      }
    }
  }

  Word words[kCount];
};

}  // namespace rules_hip

#define RULES_HIP_LOAD(name, value)                                       \
  template <typename T, typename... None, rules_hip::IfNone<None...> = 0> \
  RULES_HIP_DEVICE T name(const T* address, None...) {                    \
    return value;                                                         \
  }
RULES_HIP_LOAD(__ldg, *address)
RULES_HIP_LOAD(__ldca, *address)
RULES_HIP_LOAD(__ldcs, rules_hip::Words<T>::load(address, rules_hip::Caching::kStreaming))
RULES_HIP_LOAD(__ldlu, rules_hip::Words<T>::load(address, rules_hip::Caching::kStreaming))
RULES_HIP_LOAD(__ldcg, rules_hip::Words<T>::load(address, rules_hip::Caching::kCoherent))
RULES_HIP_LOAD(__ldcv, rules_hip::Words<T>::load(address, rules_hip::Caching::kCoherent))
#undef RULES_HIP_LOAD

#define RULES_HIP_STORE(name, statement)                                         \
  template <typename T, typename... None, rules_hip::IfNone<None...> = 0>        \
  RULES_HIP_DEVICE void name(T* address, rules_hip::Exactly<T> value, None...) { \
    statement;                                                                   \
  }
RULES_HIP_STORE(__stwb, *address = value)
// The first-level cache writes through.
RULES_HIP_STORE(__stcg, *address = value)
RULES_HIP_STORE(__stcs, rules_hip::Words<T>::store(address, value, rules_hip::Caching::kStreaming))
RULES_HIP_STORE(__stwt, rules_hip::Words<T>::store(address, value, rules_hip::Caching::kCoherent))
#undef RULES_HIP_STORE

#endif  // RULES_HIP_DEVICE_CACHE_HINTS_H_
