#include "toolchain/cpu/libraries/rccl/reduce.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "toolchain/cpu/runtime/narrow_float.h"

namespace rules_hip::cpu::rccl {
namespace {

struct Type {
  const char* name;
  size_t size;
};

const Type& Describe(ncclDataType_t type) {
  static constexpr Type kTypes[] = {{"ncclInt8", 1},     {"ncclUint8", 1},      {"ncclInt32", 4},
                                    {"ncclUint32", 4},   {"ncclInt64", 8},      {"ncclUint64", 8},
                                    {"ncclFloat16", 2},  {"ncclFloat32", 4},    {"ncclFloat64", 8},
                                    {"ncclBfloat16", 2}, {"ncclFloat8e4m3", 1}, {"ncclFloat8e5m2", 1}};
  Api::Require(static_cast<size_t>(type) < std::size(kTypes));
  return kTypes[type];
}

// Each result is rounded to 16 bits, as a GPU's is.
template <float (*kWiden)(uint16_t), uint16_t (*kNarrow)(double)>
struct Narrowed {
  Narrowed(float value) : bits(kNarrow(value)) {}  // NOLINT(google-explicit-constructor)
  operator float() const { return kWiden(bits); }  // NOLINT(google-explicit-constructor)

  uint16_t bits;
};

// Calls body(T*).
template <typename Body>
void As(ncclDataType_t type, void* data, const Body& body) {
  switch (type) {
    case ncclInt8:
      return body(static_cast<int8_t*>(data));
    case ncclUint8:
      return body(static_cast<uint8_t*>(data));
    case ncclInt32:
      return body(static_cast<int32_t*>(data));
    case ncclUint32:
      return body(static_cast<uint32_t*>(data));
    case ncclInt64:
      return body(static_cast<int64_t*>(data));
    case ncclUint64:
      return body(static_cast<uint64_t*>(data));
    case ncclFloat16:
      return body(static_cast<Narrowed<HalfToFloat, ToHalf>*>(data));
    case ncclBfloat16:
      return body(static_cast<Narrowed<Bfloat16ToFloat, ToBfloat16>*>(data));
    case ncclFloat32:
      return body(static_cast<float*>(data));
    default:
      return body(static_cast<double*>(data));
  }
}

// Integers wrap.
template <typename T>
using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;

template <typename T>
T Combine(T a, T b, ncclRedOp_t op) {
  switch (op) {
    case ncclProd:
      return Wrapping<T>(a) * Wrapping<T>(b);
    case ncclMax:
      return a < b ? b : a;
    case ncclMin:
      return b < a ? b : a;
    default:
      return Wrapping<T>(a) + Wrapping<T>(b);
  }
}

}  // namespace

size_t SizeOf(ncclDataType_t type) { return Describe(type).size; }

const char* NameOf(ncclDataType_t type) { return Describe(type).name; }

void RequireReducible(ncclDataType_t type) {
  if (type > ncclBfloat16) Api::FailUnimplemented(std::string("a reduction of ") + NameOf(type));
}

void Scale(void* data, size_t count, const Factor& factor) {
  uint64_t bits = factor.bits;
  if (factor.on_device != nullptr) {
    WillRead(factor.on_device, SizeOf(factor.type));
    std::memcpy(&bits, factor.on_device, SizeOf(factor.type));
  }
  As(factor.type, data, [&](auto* items) {
    auto by = items[0];
    std::memcpy(static_cast<void*>(&by), &bits, sizeof by);
    for (size_t i = 0; i < count; ++i) items[i] = Combine(items[i], by, ncclProd);
  });
}

void Reduce(void* out, const std::vector<const char*>& inputs, size_t count, ncclDataType_t type,
            ncclRedOp_t op) {
  As(type, out, [&](auto* items) {
    using T = std::remove_pointer_t<decltype(items)>;
    constexpr bool kIsInteger = std::is_integral_v<T>;
    const int ranks = inputs.size();
    // NCCL divides an average of integers last, and scales floats first, so that their sum cannot overflow.
    const T share = kIsInteger || op != ncclAvg ? 1 : 1.0 / ranks;
    for (size_t i = 0; i < count; ++i) {
      const auto input = [&](int rank) {
        return Combine(reinterpret_cast<const T*>(inputs[rank])[i], share, ncclProd);
      };
      T result = input(0);
      for (int rank = 1; rank < ranks; ++rank) result = Combine(result, input(rank), op);
      items[i] = kIsInteger && op == ncclAvg ? T(result / T(ranks)) : result;
    }
  });
}

}  // namespace rules_hip::cpu::rccl
