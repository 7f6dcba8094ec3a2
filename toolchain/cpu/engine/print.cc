// Device printf. A kernel sends the format and then each argument, as a string or as 64 bits.
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/cpu/abi/execution.h"

namespace {

struct Argument {
  uint64_t bits;
  std::string text;
};

struct Message {
  std::FILE* stream;
  std::vector<Argument> arguments;
};

template <typename T>
std::string Convert(const std::string& specification, T value) {
  const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
  if (length < 0) return specification;
  std::string text(length, '\0');
  std::snprintf(text.data(), length + 1, specification.c_str(), value);
  return text;
}

// `specification` runs from the % up to the length modifier.
std::string Convert(const std::string& specification, std::string_view length, char conversion,
                    const Argument& argument) {
  if (conversion == 's') return Convert(specification + 's', argument.text.c_str());
  if (conversion == 'p') return Convert(specification + 'p', reinterpret_cast<void*>(argument.bits));
  if (std::strchr("aAeEfFgG", conversion) != nullptr) {
    double value;
    std::memcpy(&value, &argument.bits, sizeof value);
    return Convert(specification + conversion, value);
  }
  if (conversion == 'c') return Convert(specification + 'c', static_cast<int>(argument.bits));
  if (length.empty() || length[0] == 'h') {
    return Convert(specification + std::string(length.substr(0, 2)) + conversion,
                   static_cast<int>(argument.bits));
  }
  return Convert(specification + "ll" + conversion, static_cast<long long>(argument.bits));
}

// A conversion that is unknown, or that has no argument, is printed as it stands.
std::string Format(const std::vector<Argument>& arguments) {
  std::string output;
  size_t used = 1;
  for (const char* p = arguments[0].text.c_str(); *p != '\0';) {
    if (*p != '%' || p[1] == '%') {
      output += *p;
      p += *p == '%' ? 2 : 1;
      continue;
    }
    const char* start = p++;
    std::string specification = "%";
    for (const char* end = p + std::strspn(p, "-+ #0123456789.*"); p < end; ++p) {
      if (*p != '*') {
        specification += *p;
        continue;
      }
      const int value = used < arguments.size() ? static_cast<int>(arguments[used++].bits) : 0;
      if (value < 0 && specification.back() == '.') {
        specification.pop_back();  // A negative precision means none.
      } else {
        specification += std::to_string(value);
      }
    }
    const std::string_view length(p, std::strspn(p, "hljztL"));
    p += length.size();
    if (*p != '\0' && std::strchr("diouxXaAeEfFgGcsp", *p) != nullptr && used < arguments.size()) {
      output += Convert(specification, length, *p++, arguments[used++]);
    } else {
      output.append(start, p);
    }
  }
  return output;
}

// Returns the handle, or after the last argument what printf returns.
uint64_t Append(uint64_t handle, Argument argument, bool last) {
  auto* message = reinterpret_cast<Message*>(handle);
  message->arguments.push_back(std::move(argument));
  if (!last) return handle;
  const std::unique_ptr<Message> finished(message);
  const std::string output = Format(message->arguments);
  return std::fwrite(output.data(), 1, output.size(), message->stream);
}

}  // namespace

uint64_t rules_hip_cpu_print_begin(uint32_t to_stderr) {
  return reinterpret_cast<uint64_t>(new Message{to_stderr ? stderr : stdout, {}});
}

uint64_t rules_hip_cpu_print_string(uint64_t message, const char* text, uint32_t last) {
  return Append(message, {reinterpret_cast<uint64_t>(text), text == nullptr ? "(null)" : text}, last);
}

uint64_t rules_hip_cpu_print_value(uint64_t message, uint64_t value, uint32_t last) {
  return Append(message, {value, "(null)"}, last);
}
