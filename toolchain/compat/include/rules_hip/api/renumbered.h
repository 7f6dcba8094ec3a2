// Serves the enums that have CUDA's numbers, where their HIP twins have others. For each, the generated
// headers define rulesHipOf_TYPE, which gives HIP's value, and rulesHipAs_TYPE, which takes it.
#ifndef RULES_HIP_API_RENUMBERED_H_
#define RULES_HIP_API_RENUMBERED_H_

// What a value without a twin becomes, for the library to refuse. As a constant, compilers would warn of it.
static inline int rulesHipNoTwin(void) { return -2; }

#ifdef __cplusplus
extern "C++" {
namespace rules_hip {

// CUDA's type for one of HIP's, and the conversions.
template <typename Hip>
struct Twin {
  using Cuda = Hip;
  static Hip to_hip(Cuda value) { return value; }
  static Cuda to_cuda(Hip value) { return value; }
};

// Renumbered<decltype(f)>::call<f> is f with CUDA's types. It is looked at only where it is used, and has no
// comma at which a program's macro could split it.
template <typename Function>
struct Renumbered;

template <typename Result, typename... Parameters>
struct Renumbered<Result(Parameters...)> {
  template <Result (*kFunction)(Parameters...)>
  static typename Twin<Result>::Cuda call(typename Twin<Parameters>::Cuda... arguments) {
    return Twin<Result>::to_cuda(kFunction(Twin<Parameters>::to_hip(arguments)...));
  }
};

}  // namespace rules_hip
}

#define RULES_HIP_CONVERTING(function) rules_hip::Renumbered<decltype(function)>::call<function>

#define RULES_HIP_RENUMBERED(cuda, hip)                                 \
  extern "C++" {                                                        \
  template <>                                                           \
  struct rules_hip::Twin<hip> {                                         \
    using Cuda = cuda;                                                  \
    static hip to_hip(cuda value) { return rulesHipOf_##cuda(value); }  \
    static cuda to_cuda(hip value) { return rulesHipAs_##cuda(value); } \
  };                                                                    \
  }
#else
#define RULES_HIP_RENUMBERED(cuda, hip)
#endif

#endif
