// What the CPU device prints.
#ifndef RULES_HIP_TOOLCHAIN_CPU_REPORT_LOG_H_
#define RULES_HIP_TOOLCHAIN_CPU_REPORT_LOG_H_

#include <cstdarg>
#include <string>

namespace rules_hip::cpu {

[[gnu::format(printf, 1, 2)]] std::string Format(const char* format, ...);
std::string FormatList(const char* format, va_list arguments);

// Prints a line on stderr, marked as the CPU device's.
void Log(const std::string& text);

// A symbol as the source spells it.
std::string Demangle(const char* symbol);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_REPORT_LOG_H_
