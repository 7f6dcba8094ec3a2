// STAND-IN for the C++ library's allocation functions and exception classes.
#include <cstdlib>
#include <cstring>
#include <functional>
#include <new>
#include <stdexcept>
#include <string>
#include <typeinfo>

void* operator new(size_t size, const std::nothrow_t&) noexcept { return malloc(size ? size : 1); }
void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void* operator new(size_t size, std::align_val_t alignment) {
  if (void* memory = _aligned_malloc(size ? size : 1, static_cast<size_t>(alignment))) return memory;
  throw std::bad_alloc();
}
void* operator new[](size_t size) { return operator new(size); }
void operator delete(void* memory) noexcept { free(memory); }
void operator delete(void* memory, size_t) noexcept { free(memory); }
void operator delete(void* memory, const std::nothrow_t&) noexcept { free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { _aligned_free(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { _aligned_free(memory); }
void operator delete[](void* memory) noexcept { free(memory); }
void operator delete[](void* memory, size_t) noexcept { free(memory); }

// Each type descriptor points to the table of Microsoft's ::type_info, which nothing here calls through.
extern const void* const type_info_table __asm__("??_7type_info@@6B@") = nullptr;

extern "C" void __std_terminate() { abort(); }

namespace std {

const nothrow_t nothrow{};
void terminate() noexcept { abort(); }

exception::~exception() noexcept = default;
const char* exception::what() const noexcept { return "std::exception"; }
bad_alloc::~bad_alloc() noexcept = default;
const char* bad_alloc::what() const noexcept { return "std::bad_alloc"; }

// A message is never freed, so its copies may share it.
__cow_string::__cow_string(const char* text, size_t) : _M_p(_strdup(text)) {}
__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(other._M_p) {}
__cow_string::~__cow_string() = default;

#define DEFINE_BASE_ERROR(name)                                    \
  name::name(const char* text) : _M_msg(text, strlen(text)) {}     \
  name::name(const string& text) : name(text.c_str()) {}           \
  name::name(const name& other) noexcept : _M_msg(other._M_msg) {} \
  name::name(name&& other) noexcept : _M_msg(other._M_msg) {}      \
  name::~name() noexcept = default;                                \
  const char* name::what() const noexcept { return _M_msg._M_p; }  \
  void __throw_##name(const char* text) { throw name(text); }

#define DEFINE_ERROR(name, base)                 \
  name::name(const char* text) : base(text) {}   \
  name::name(const string& text) : base(text) {} \
  name::~name() noexcept = default;              \
  void __throw_##name(const char* text) { throw name(text); }

DEFINE_BASE_ERROR(logic_error)
DEFINE_BASE_ERROR(runtime_error)
DEFINE_ERROR(invalid_argument, logic_error)
DEFINE_ERROR(length_error, logic_error)
DEFINE_ERROR(out_of_range, logic_error)

void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_alloc(); }
void __throw_bad_function_call() { throw logic_error("call of an empty std::function"); }
void __throw_out_of_range_fmt(const char* format, ...) { throw out_of_range(format); }
void __throw_system_error(int code) { throw runtime_error(strerror(code)); }

}  // namespace std
