// The types and algorithms of cuda::std, in a kernel and on the host.
#include <cuda/annotated_ptr>
#include <cuda/cmath>
#include <cuda/functional>
#if __has_include(<cuda/std/algorithm>)
#include <cuda/std/algorithm>
#else
#include <cuda/std/__algorithm_>  // Its name in CUDA 13.0.
#endif
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/complex>
#include <cuda/std/concepts>
#include <cuda/std/expected>
#include <cuda/std/mdspan>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <cuda/std/variant>
#include <cuda/stream_ref>
#include <nv/target>
#include <nvfunctional>

#include "tests/conformance/expect.h"

namespace cs = cuda::std;

// A kernel's argument, or an element that cudaMemcpy moves, has to be plain bytes.
static_assert(cs::is_trivially_copyable_v<cs::optional<int>> && sizeof(cs::optional<int>) == 8);
static_assert(cs::is_trivially_copyable_v<cs::variant<int, float>> && sizeof(cs::variant<int, float>) == 8);
static_assert(cs::is_trivially_copyable_v<cs::pair<int, float>>);
static_assert(cs::integral<int> && !cs::floating_point<int> &&
              cs::same_as<cs::remove_cvref_t<const int&>, int>);
static_assert(cs::optional<int>(3).value() == 3 && cs::get<1>(cs::variant<int, char>('x')) == 'x');

// Counts its living instances.
struct Counted {
  __host__ __device__ explicit Counted(int* count) : count(count) { ++*count; }
  __host__ __device__ Counted(const Counted& other) : Counted(other.count) {}
  __host__ __device__ Counted& operator=(const Counted&) { return *this; }
  __host__ __device__ ~Counted() { --*count; }
  __host__ __device__ int plus(int more) const { return *count + more; }

  int* count;
};

struct MoveOnly {
  __host__ __device__ explicit MoveOnly(int value) : value(value) {}
  __host__ __device__ MoveOnly(MoveOnly&& other) : value(cs::exchange(other.value, 0)) {}
  __host__ __device__ MoveOnly& operator=(MoveOnly&& other) {
    return value = cs::exchange(other.value, 0), *this;
  }

  int value;
};
static_assert(!cs::is_copy_constructible_v<cs::optional<MoveOnly>>);

__host__ __device__ void pairs_and_tuples() {
  cs::pair<int, float> a, b(1, 2.5f);
  EXPECT(a.first == 0 && a < b && a != b);
  a = b;
  b = cs::make_pair(3L, 4.0);
  swap(a, b);
  const auto [first, second] = a;
  EXPECT(first == 3 && second == 4 && cs::get<1>(b) == 2.5f);

  int i = 0, j = 1;
  float f = 0;
  cs::tie(i, f) = b;
  EXPECT(i == 1 && f == 2.5f);
  cs::tie(i, cs::ignore, j) = cs::make_tuple(7, 'x', 8);
  cs::swap(i, j);
  EXPECT(i == 8 && j == 7);
  cs::make_pair(cs::ref(i), cs::ref(j)) = cs::make_pair(1, 2);
  EXPECT(i == 1 && j == 2);

  cs::tuple t{1, 2.0}, u{3, 4.0};
  t.swap(u);
  u = {5, 6.0};
  auto& [x, y] = t;
  EXPECT(x == 3 && y == 4 && t < u && cs::get<double>(u) == 6);
  const auto all = cs::tuple_cat(t, b, cs::make_tuple('c'));
  static_assert(cs::is_same_v<decltype(all), const cs::tuple<int, double, int, float, char>>);
  EXPECT(cs::apply([](auto... each) { return (each + ...); }, all) == 3 + 4 + 1 + 2.5 + 'c');
  cs::tuple<MoveOnly> from(MoveOnly(4)), to(MoveOnly(0));
  to = cs::move(from);
  EXPECT(cs::get<0>(to).value == 4 && cs::get<0>(from).value == 0);
}

__host__ __device__ void optionals() {
  cs::optional<int> number;
  EXPECT(!number && number == cs::nullopt && number < 0 && number.value_or(4) == 4);
  number = 5;
  EXPECT(number.value() == 5 && 5 == number && number > cs::optional<long>() &&
         *cs::optional<long>(number) == 5);
  EXPECT(number.transform([](int x) { return x * 0.5; }) == 2.5);
  EXPECT(!number.and_then([](int) { return cs::optional<char>(); }));
  number = {};
  EXPECT(number.or_else([] { return cs::make_optional(9); }) == 9);
  EXPECT(cs::optional<bool>(cs::optional<int>(0)) == true);  // Whether it has a value.

  int living = 0;
  {
    cs::optional<Counted> a(cs::in_place, &living), b = a, c;
    EXPECT(living == 2 && a->plus(1) == 3);
    c = b;
    b.reset();
    a.emplace(&living);
    a.swap(b);
    EXPECT(living == 2 && !a && b);
  }
  EXPECT(living == 0);
  cs::optional<MoveOnly> from(cs::in_place, 3), to;
  to = cs::move(from);
  EXPECT(to->value == 3 && from->value == 0);
}

__host__ __device__ void variants() {
  int living = 0;
  {
    cs::variant<cs::monostate, long, float, Counted> v;
    EXPECT(v.index() == 0);
    v = 3;
    EXPECT(cs::holds_alternative<long>(v) && cs::get<1>(v) == 3 && cs::get_if<float>(&v) == nullptr);
    v.emplace<Counted>(&living);
    const auto copy = v;
    v = 1.5f;
    EXPECT(living == 1 && *cs::get_if<2>(&v) == 1.5f && cs::get<Counted>(copy).count == &living);
  }
  EXPECT(living == 0);
  cs::variant<int, double> a = 2, b = 0.25;
  EXPECT(cs::visit([](auto x, auto y) -> double { return x - y; }, a, b) == 1.75 && a < b && a != b);
  cs::visit([](auto& x) { x *= 2; }, b);
  EXPECT(cs::get<double>(b) == 0.5);

  cs::expected<int, char> good = 4, bad = cs::unexpected('e');
  EXPECT(*good == 4 && !bad && bad.error() == 'e' && bad.value_or(1) == 1 && good != bad);
  bad = good.transform([](int x) { return x + 1; });
  EXPECT(bad.value() == 5 && cs::expected<void, int>().has_value());
}

__host__ __device__ void views() {
  cs::array<int, 12> cells{};
  cs::iota(cells.begin(), cells.end(), 0);
  const cs::span all(cells);
  const cs::span<const int> middle = all.subspan(2, 5);
  static_assert(decltype(all)::extent == 12 && decltype(all.subspan<4>())::extent == 8);
  EXPECT(middle.front() == 2 && middle.last<2>()[0] == 5 && *middle.rbegin() == 6 &&
         cs::as_bytes(middle).size() == 20);
  EXPECT(cs::span<int>(cells.data(), 0).empty());

  const cs::mdspan rows(cells.data(), 3, 4);
  const cs::mdspan<const int, cs::extents<int, 3, cs::dynamic_extent>, cs::layout_left> columns(cells.data(),
                                                                                                4);
  EXPECT(rows(1, 2) == 6 && columns(1, 2) == 7 && rows.size() == 12 && columns.extent(1) == 4 &&
         columns.stride(1) == 3);
  using Shape = cs::dextents<int, 2>;
  const cs::mdspan strided(cells.data(), cs::layout_stride::mapping<Shape>(Shape(2, 2), cs::array{8, 3}));
  strided(1, 1) = -1;
  EXPECT(cells.back() == -1 && !strided.is_exhaustive() && strided.mapping().required_span_size() == 12);
  const cs::mdspan<const int, Shape> read_only(rows);
  EXPECT(read_only[cs::array{2, 0}] == 8);
  int plain[] = {4, 5, 6};
  EXPECT(cs::mdspan(plain).size() == 3 && cs::mdspan(plain)(2) == 6 && cs::mdspan(plain + 1)() == 5);

  const cuda::annotated_ptr<int, cuda::access_property::normal> hinted(nullptr);
  EXPECT(!hinted);
}

__host__ __device__ void algorithms() {
  cs::array a{1, 2, 2, 4, 7}, b = a;
  b.fill(3);
  EXPECT(a < b && a.at(4) == 7 && cs::get<3>(a) == 4 && cs::to_array({3, 3, 3, 3, 3}) == b);
  for (int x = 0; x < 9; ++x) {
    const auto below = cs::count_if(a.begin(), a.end(), [=](int y) { return y < x; });
    const auto same = cs::count(a.begin(), a.end(), x);
    EXPECT(cs::lower_bound(a.begin(), a.end(), x) - a.begin() == below);
    EXPECT(cs::upper_bound(a.begin(), a.end(), x) - a.begin() == below + same);
    EXPECT(cs::binary_search(a.begin(), a.end(), x) == (cs::find(a.begin(), a.end(), x) != a.end()));
  }
  EXPECT(cs::accumulate(a.begin(), a.end(), 0, cuda::maximum<>()) == 7 &&
         cs::reduce(a.begin(), a.end()) == 16);
  EXPECT(cs::inner_product(a.begin(), a.end(), b.begin(), 1) == 49);
  cs::inclusive_scan(a.begin(), a.end(), b.begin());
  cs::exclusive_scan(a.begin(), a.end(), a.begin(), 10);
  cs::reverse(b.begin(), b.end());
  EXPECT(b == cs::array{16, 9, 5, 3, 1} && a == cs::array{10, 11, 13, 15, 19});
  cs::transform(a.begin(), a.end(), b.begin(), a.begin(), cuda::minimum<int>());
  EXPECT(cs::copy_if(a.begin(), a.end(), b.begin(), [](int x) { return x % 2; }) == b.begin() + 4 &&
         b[0] == 9);
}

__host__ __device__ void numbers() {
  EXPECT(cs::bit_cast<unsigned>(1.0f) == 0x3f800000 && cs::popcount(0xf0f0u) == 8 && cs::bit_width(5u) == 3);
  EXPECT(cs::countl_zero(cs::uint8_t(1)) == 7 && cs::countr_zero(0u) == 32 && cs::countr_one(7ull) == 3);
  EXPECT(cs::rotl(cs::uint8_t(0x81), 1) == 3 && cs::rotr(1u, 1) == 0x80000000 && cs::rotl(2u, -33) == 1);
  EXPECT(cs::bit_ceil(17u) == 32 && cs::bit_floor(17u) == 16 && cs::byteswap(short(-2)) == short(0xfeff));
  EXPECT(cuda::ceil_div(7, 2) == 4 && cuda::round_up(33u, 32) == 64 && cuda::ilog2(1024) == 10);
  EXPECT(cs::cmp_less(-1, 1u) && !cs::cmp_equal(-1, ~0ull));
  const cs::complex<float> z(3, 4);
  EXPECT(cs::abs(z) == 5 && z * cs::conj(z) == 25.0f &&
         cs::abs(cs::sqrt(z) - cs::complex<float>(2, 1)) < 1e-6f);
}

__host__ __device__ int twice(int x) { return 2 * x; }

__host__ __device__ void functions() {
  int living = 0;
  {
    const Counted counted(&living);
    EXPECT(cs::invoke(&Counted::plus, &counted, 2) == 3 &&
           cs::invoke(&Counted::count, cs::cref(counted)) == &living);
    nvstd::function<int(int)> f, g = twice;
    EXPECT(f == nullptr && g(4) == 8);
    f = [counted](int x) { return counted.plus(x); };
    g = f;
    EXPECT(g(10) == 13);
    const cs::array<int, 32> large{5};
    g = [large](int x) { return large[0] + x; };
    f.swap(g);
    EXPECT(f(1) == 6 && g(0) == 2);
  }
  EXPECT(living == 0);
}

__host__ __device__ int where() {
  int bits = 0;
  NV_IF_TARGET(NV_IS_HOST, bits |= 1;)
  NV_IF_TARGET(NV_IS_DEVICE, (const int a = 2, b = 0; bits |= a | b;), (bits |= 4;));
  NV_IF_ELSE_TARGET(NV_PROVIDES_SM_70, (bits |= 8;), (bits |= 16;))
  NV_IF_TARGET(NV_IS_EXACTLY_SM_35, (bits = -1;))
  NV_DISPATCH_TARGET(NV_NO_TARGET, (bits = -1;), NV_PROVIDES_SM_60, (bits |= 32;), NV_IS_DEVICE, (bits = -1;),
                     NV_ANY_TARGET, (bits |= 64;))
#define NEVER NV_NO_TARGET, (bits = -1;), NV_IS_EXACTLY_SM_35, (bits = -1;), NV_IS_EXACTLY_SM_37, (bits = -1;)
  bits ^= 128;
  NV_DISPATCH_TARGET(NEVER, NEVER, NEVER, NEVER, NV_ANY_TARGET, (bits ^= 128;))
#if __CUDA_ARCH__ == 800
  NV_IF_ELSE_TARGET(NV_IS_EXACTLY_SM_80, (), (bits = -1;))
#endif
  return bits;
}

__host__ __device__ void everything() {
  pairs_and_tuples();
  optionals();
  variants();
  views();
  algorithms();
  numbers();
  functions();
}

__global__ void on_device() {
  everything();
  EXPECT(where() == 2 + 8 + 32);
}

template <typename Function>
__global__ void call(Function function, cs::variant<int, float> argument, cs::tuple<char, double> more) {
  EXPECT(function(cs::get<float>(argument)) == 3 && cs::get<1>(more) == 0.5);
}

template <typename Exception, typename Function>
bool throws(Function function) {
  try {
    function();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

int main() {
  everything();
  EXPECT(where() == 1 + 4 + 16 + 64);
  EXPECT(throws<cs::bad_optional_access>([] { (void)cs::optional<int>().value(); }));
  EXPECT(throws<cs::bad_variant_access>([] { (void)cs::get<1>(cs::variant<int, char>()); }));
  RUN(on_device, 1, 2);

  const auto doubled = cuda::proclaim_return_type<float>([] __device__(float x) { return 2 * x; });
  static_assert(cs::is_same_v<std::invoke_result_t<decltype(doubled), float>, float>);
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  const cuda::stream_ref reference(stream);
  call<<<1, 1, 0, reference.get()>>>(doubled, 1.5f, {'a', 0.5});
  reference.wait();
  EXPECT(reference.ready());
  expect::collect("call");
  return finish();
}
