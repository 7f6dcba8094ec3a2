// NVTX's C++ interface: ranges that end with their scope, and marks. Only the message reaches roctx.
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_DEFINITIONS_V1_0

#include <rules_hip/api/nvtx.h>

#include <memory>
#include <string>

namespace nvtx3 {

struct domain {
  struct global {};
};

struct rgb {
  constexpr rgb(uint8_t, uint8_t, uint8_t) {}
};

struct argb : rgb {
  constexpr argb(uint8_t, uint8_t red, uint8_t green, uint8_t blue) : rgb(red, green, blue) {}
};

struct color {
  constexpr color(uint32_t) {}
  constexpr color(rgb) {}
};

struct category {
  using id_type = uint32_t;
  constexpr explicit category(id_type) {}
};

template <typename Domain = domain::global>
struct named_category_in : category {
  named_category_in(id_type id, const void* /*name*/) : category(id) {}

  template <typename Category>
  static const named_category_in& get() {
    static const named_category_in instance(Category::id, Category::name);
    return instance;
  }
};
using named_category = named_category_in<>;

struct payload {
  template <typename Number>
  constexpr explicit payload(Number) {}
};

class message {
 public:
  message(const char* text) : text_(text ? text : "") {}
  message(const std::string& text) : text_(text) {}
  message(const wchar_t* text) {
    rulesHipNvtxBuffer buffer;
    text_ = rulesHipNvtxNarrow(text, &buffer);
  }
  message(const std::wstring& text) : message(text.c_str()) {}

  const char* c_str() const { return text_.c_str(); }

 private:
  std::string text_;
};

template <typename Domain = domain::global>
struct registered_string_in : message {
  using message::message;

  template <typename Text>
  static const registered_string_in& get() {
    static const registered_string_in instance(Text::message);
    return instance;
  }
};
using registered_string = registered_string_in<>;

// Takes a message, a colour, a category and a payload, in any order.
class event_attributes {
 public:
  event_attributes() = default;
  template <typename... Parts>
  explicit event_attributes(const Parts&... parts) {
    const int in_order[] = {(take(parts), 0)...};
    (void)in_order;
  }

  const char* c_str() const { return message_.c_str(); }

 private:
  void take(const message& text) { message_ = text; }
  void take(const event_attributes& other) { message_ = other.message_; }
  void take(color) {}
  void take(category) {}
  void take(payload) {}

  message message_{""};
};

template <typename Domain = domain::global>
class scoped_range_in {
 public:
  template <typename... Parts>
  explicit scoped_range_in(const Parts&... parts) {
    nvtxRangePushA(event_attributes(parts...).c_str());
  }
  scoped_range_in(const scoped_range_in&) = delete;
  scoped_range_in& operator=(const scoped_range_in&) = delete;
  ~scoped_range_in() { nvtxRangePop(); }
};
using scoped_range = scoped_range_in<>;

struct range_handle {
  nvtxRangeId_t get_value() const { return id; }
  nvtxRangeId_t id;
};

template <typename Domain = domain::global, typename... Parts>
range_handle start_range_in(const Parts&... parts) {
  return {nvtxRangeStartA(event_attributes(parts...).c_str())};
}

template <typename... Parts>
range_handle start_range(const Parts&... parts) {
  return start_range_in<>(parts...);
}

template <typename Domain = domain::global>
void end_range_in(range_handle range) {
  nvtxRangeEnd(range.id);
}

inline void end_range(range_handle range) { end_range_in<>(range); }

template <typename Domain = domain::global>
class unique_range_in {
 public:
  template <typename... Parts>
  explicit unique_range_in(const Parts&... parts) : range_(new range_handle(start_range(parts...))) {}

 private:
  struct End {
    void operator()(range_handle* range) const {
      end_range(*range);
      delete range;
    }
  };
  std::unique_ptr<range_handle, End> range_;
};
using unique_range = unique_range_in<>;

template <typename Domain = domain::global, typename... Parts>
void mark_in(const Parts&... parts) {
  nvtxMarkA(event_attributes(parts...).c_str());
}

template <typename... Parts>
void mark(const Parts&... parts) {
  mark_in<>(parts...);
}

}  // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain) const ::nvtx3::scoped_range_in<Domain> nvtx3_function_range(__func__);
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)

#endif
