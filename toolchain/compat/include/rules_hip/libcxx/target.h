// <nv/target>: code for the host, or for some of NVIDIA's architectures. Each condition is a macro for 0
// or 1.
#ifndef RULES_HIP_LIBCXX_TARGET_H_
#define RULES_HIP_LIBCXX_TARGET_H_

#define RULES_HIP_NV_CALL(macro, ...) macro(__VA_ARGS__)
#define RULES_HIP_NV_JOIN(a, b) a##b
#define RULES_HIP_NV_SECOND(a, b, ...) b

// 1 if `name` is a macro for "~, 1", and 0 if it is none.
#define RULES_HIP_NV_HOLDS(name) RULES_HIP_NV_SECOND(name, 0, )

// A branch may come in parentheses, so that it can have commas.
#define RULES_HIP_NV_OPEN(...) RULES_HIP_NV_OPEN __VA_ARGS__
#define RULES_HIP_NV_DROP_RULES_HIP_NV_OPEN
#define RULES_HIP_NV_DROP(...) RULES_HIP_NV_DROP_##__VA_ARGS__
#define RULES_HIP_NV_BLOCK(...) {RULES_HIP_NV_CALL(RULES_HIP_NV_DROP, RULES_HIP_NV_OPEN __VA_ARGS__)}

#define RULES_HIP_NV_PICK_0(yes, no, ...) no
#define RULES_HIP_NV_PICK_1(yes, no, ...) yes
#define RULES_HIP_NV_PICK(condition, ...) RULES_HIP_NV_JOIN(RULES_HIP_NV_PICK_, condition)(__VA_ARGS__)

#define NV_IF_ELSE_TARGET(condition, yes, no) RULES_HIP_NV_BLOCK(RULES_HIP_NV_PICK(condition, yes, no, ))
#define NV_IF_TARGET(condition, ...) RULES_HIP_NV_BLOCK(RULES_HIP_NV_PICK(condition, __VA_ARGS__, (), ))

// The branch of the first condition that holds, of up to 20. libcu++ refuses more than 17.
#define NV_DISPATCH_TARGET(...)                                                            \
  RULES_HIP_NV_BLOCK(RULES_HIP_NV_OF_20(__VA_ARGS__, RULES_HIP_NV_NONE, RULES_HIP_NV_NONE, \
                                        RULES_HIP_NV_NONE, RULES_HIP_NV_NONE, ))
#define RULES_HIP_NV_NONE 0, (), 0, (), 0, (), 0, (), 0, ()
#define RULES_HIP_NV_OF_20(...)                                                                       \
  RULES_HIP_NV_OF_10(RULES_HIP_NV_OF_10((), RULES_HIP_NV_AFTER_5(RULES_HIP_NV_AFTER_5(__VA_ARGS__))), \
                     __VA_ARGS__)
#define RULES_HIP_NV_OF_10(otherwise, ...) \
  RULES_HIP_NV_OF_5(RULES_HIP_NV_OF_5(otherwise, RULES_HIP_NV_AFTER_5(__VA_ARGS__)), __VA_ARGS__)
// These two expand their arguments before they count them.
#define RULES_HIP_NV_OF_5(...) RULES_HIP_NV_CHOOSE(__VA_ARGS__)
#define RULES_HIP_NV_AFTER_5(...) RULES_HIP_NV_SKIP(__VA_ARGS__)
#define RULES_HIP_NV_SKIP(a, if_a, b, if_b, c, if_c, d, if_d, e, if_e, ...) __VA_ARGS__
#define RULES_HIP_NV_CHOOSE(otherwise, a, if_a, b, if_b, c, if_c, d, if_d, e, if_e, ...) \
  RULES_HIP_NV_PICK(                                                                     \
      a, if_a,                                                                           \
      RULES_HIP_NV_PICK(                                                                 \
          b, if_b,                                                                       \
          RULES_HIP_NV_PICK(c, if_c,                                                     \
                            RULES_HIP_NV_PICK(d, if_d, RULES_HIP_NV_PICK(e, if_e, otherwise, ), ), ), ), )

#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#ifdef __HIP_DEVICE_COMPILE__
#define NV_IS_HOST 0
#define NV_IS_DEVICE 1
#else
#define NV_IS_HOST 1
#define NV_IS_DEVICE 0
#endif

// The instructions behind these exist only on NVIDIA's GPUs.
#define NV_HAS_FEATURE_SM_90a 0
#define NV_HAS_FEATURE_SM_100a 0

#define RULES_HIP_NV_EXACTLY(arch) RULES_HIP_NV_HOLDS(RULES_HIP_NV_SAME(arch, __CUDA_ARCH__))
#define RULES_HIP_NV_SAME(a, b) RULES_HIP_NV_SAME_NUMBERS(a, b)
#define RULES_HIP_NV_SAME_NUMBERS(a, b) RULES_HIP_NV_##a##_IS_##b

#define RULES_HIP_NV_350_IS_350 ~, 1
#define NV_IS_EXACTLY_SM_35 RULES_HIP_NV_EXACTLY(350)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 350
#define NV_PROVIDES_SM_35 1
#else
#define NV_PROVIDES_SM_35 0
#endif

#define RULES_HIP_NV_370_IS_370 ~, 1
#define NV_IS_EXACTLY_SM_37 RULES_HIP_NV_EXACTLY(370)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 370
#define NV_PROVIDES_SM_37 1
#else
#define NV_PROVIDES_SM_37 0
#endif

#define RULES_HIP_NV_500_IS_500 ~, 1
#define NV_IS_EXACTLY_SM_50 RULES_HIP_NV_EXACTLY(500)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
#define NV_PROVIDES_SM_50 1
#else
#define NV_PROVIDES_SM_50 0
#endif

#define RULES_HIP_NV_520_IS_520 ~, 1
#define NV_IS_EXACTLY_SM_52 RULES_HIP_NV_EXACTLY(520)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 520
#define NV_PROVIDES_SM_52 1
#else
#define NV_PROVIDES_SM_52 0
#endif

#define RULES_HIP_NV_530_IS_530 ~, 1
#define NV_IS_EXACTLY_SM_53 RULES_HIP_NV_EXACTLY(530)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 530
#define NV_PROVIDES_SM_53 1
#else
#define NV_PROVIDES_SM_53 0
#endif

#define RULES_HIP_NV_600_IS_600 ~, 1
#define NV_IS_EXACTLY_SM_60 RULES_HIP_NV_EXACTLY(600)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
#define NV_PROVIDES_SM_60 1
#else
#define NV_PROVIDES_SM_60 0
#endif

#define RULES_HIP_NV_610_IS_610 ~, 1
#define NV_IS_EXACTLY_SM_61 RULES_HIP_NV_EXACTLY(610)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
#define NV_PROVIDES_SM_61 1
#else
#define NV_PROVIDES_SM_61 0
#endif

#define RULES_HIP_NV_620_IS_620 ~, 1
#define NV_IS_EXACTLY_SM_62 RULES_HIP_NV_EXACTLY(620)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 620
#define NV_PROVIDES_SM_62 1
#else
#define NV_PROVIDES_SM_62 0
#endif

#define RULES_HIP_NV_700_IS_700 ~, 1
#define NV_IS_EXACTLY_SM_70 RULES_HIP_NV_EXACTLY(700)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define NV_PROVIDES_SM_70 1
#else
#define NV_PROVIDES_SM_70 0
#endif

#define RULES_HIP_NV_720_IS_720 ~, 1
#define NV_IS_EXACTLY_SM_72 RULES_HIP_NV_EXACTLY(720)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 720
#define NV_PROVIDES_SM_72 1
#else
#define NV_PROVIDES_SM_72 0
#endif

#define RULES_HIP_NV_750_IS_750 ~, 1
#define NV_IS_EXACTLY_SM_75 RULES_HIP_NV_EXACTLY(750)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
#define NV_PROVIDES_SM_75 1
#else
#define NV_PROVIDES_SM_75 0
#endif

#define RULES_HIP_NV_800_IS_800 ~, 1
#define NV_IS_EXACTLY_SM_80 RULES_HIP_NV_EXACTLY(800)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define NV_PROVIDES_SM_80 1
#else
#define NV_PROVIDES_SM_80 0
#endif

#define RULES_HIP_NV_860_IS_860 ~, 1
#define NV_IS_EXACTLY_SM_86 RULES_HIP_NV_EXACTLY(860)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 860
#define NV_PROVIDES_SM_86 1
#else
#define NV_PROVIDES_SM_86 0
#endif

#define RULES_HIP_NV_870_IS_870 ~, 1
#define NV_IS_EXACTLY_SM_87 RULES_HIP_NV_EXACTLY(870)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 870
#define NV_PROVIDES_SM_87 1
#else
#define NV_PROVIDES_SM_87 0
#endif

#define RULES_HIP_NV_890_IS_890 ~, 1
#define NV_IS_EXACTLY_SM_89 RULES_HIP_NV_EXACTLY(890)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 890
#define NV_PROVIDES_SM_89 1
#else
#define NV_PROVIDES_SM_89 0
#endif

#define RULES_HIP_NV_900_IS_900 ~, 1
#define NV_IS_EXACTLY_SM_90 RULES_HIP_NV_EXACTLY(900)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define NV_PROVIDES_SM_90 1
#else
#define NV_PROVIDES_SM_90 0
#endif

#define RULES_HIP_NV_1000_IS_1000 ~, 1
#define NV_IS_EXACTLY_SM_100 RULES_HIP_NV_EXACTLY(1000)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
#define NV_PROVIDES_SM_100 1
#else
#define NV_PROVIDES_SM_100 0
#endif

#define RULES_HIP_NV_1030_IS_1030 ~, 1
#define NV_IS_EXACTLY_SM_103 RULES_HIP_NV_EXACTLY(1030)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1030
#define NV_PROVIDES_SM_103 1
#else
#define NV_PROVIDES_SM_103 0
#endif

#define RULES_HIP_NV_1100_IS_1100 ~, 1
#define NV_IS_EXACTLY_SM_110 RULES_HIP_NV_EXACTLY(1100)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1100
#define NV_PROVIDES_SM_110 1
#else
#define NV_PROVIDES_SM_110 0
#endif

#define RULES_HIP_NV_1200_IS_1200 ~, 1
#define NV_IS_EXACTLY_SM_120 RULES_HIP_NV_EXACTLY(1200)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1200
#define NV_PROVIDES_SM_120 1
#else
#define NV_PROVIDES_SM_120 0
#endif

#endif  // RULES_HIP_LIBCXX_TARGET_H_
