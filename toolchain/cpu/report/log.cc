#include "toolchain/cpu/report/log.h"

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

namespace rules_hip::cpu {

using CString = std::unique_ptr<char, void (*)(void*)>;

std::string Format(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string text = FormatList(format, arguments);
  va_end(arguments);
  return text;
}

std::string FormatList(const char* format, va_list arguments) {
  char* text = nullptr;
  if (vasprintf(&text, format, arguments) < 0) throw std::bad_alloc();
  return CString(text, std::free).get();
}

void Log(const std::string& text) { std::fprintf(stderr, "rules_hip CPU device: %s\n", text.c_str()); }

std::string Demangle(const char* symbol) {
  // A plain name, such as "f", could be taken for a mangled type.
  const CString text(symbol[0] == '_' ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr) : nullptr,
                     std::free);
  return text ? text.get() : symbol;
}

}  // namespace rules_hip::cpu
