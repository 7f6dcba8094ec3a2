// Explains the errors that clang gives for inline PTX, which name the line and the operand or instruction,
// but neither the cause nor a remedy.
#ifndef RULES_HIP_DEVICE_INLINE_PTX_H_
#define RULES_HIP_DEVICE_INLINE_PTX_H_

#include <rules_hip/config.h>

// A macro cannot see the text after `asm volatile`, so this is a message and not the error: -Werror leaves it
// alone, and system headers do not show it. Code under "native" has been ported, and its assembly is AMD's.
#if defined(__HIP_DEVICE_COMPILE__) && !RULES_HIP_COMPAT_NATIVE && !defined(asm)
// _Pragma takes one string literal.
// clang-format off
#define asm _Pragma("message \"inline PTX cannot be built for an AMD GPU. Write this in C++ under #ifdef __HIP__, or lower cuda_arch if a test of __CUDA_ARCH__ chose it. If it is not PTX, spell it __asm__ to hide this message.\"") __asm__
// clang-format on
#endif

#endif  // RULES_HIP_DEVICE_INLINE_PTX_H_
