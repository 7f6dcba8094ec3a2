// Execution spaces as nvcc treats them.
#include <array>
#include <cstring>
#include <optional>
#include <string_view>

#include "tests/conformance/expect.h"

#define BOTH __host__ __device__
#define DECLARE_GETTER(name) BOTH int name() const

namespace shapes {
template <typename T>
struct Cell {
  T side;
  __device__ Cell(T side);
  __device__ operator T() const;
  BOTH T operator()(T times) const;
  template <typename U>
  __device__ U as() const;
  __device__ int kind() const { return 0; }
  DECLARE_GETTER(corners);
};
}  // namespace shapes

template <typename T>
shapes::Cell<T>::Cell(T side) : side(side) {}
template <typename T>
shapes::Cell<T>::operator T() const {
  return side;
}
template <typename T>
T shapes::Cell<T>::operator()(T times) const {
  return side * times;
}
template <typename T>
template <typename U>
U shapes::Cell<T>::as() const {
  return U(side);
}
template <>
int shapes::Cell<char>::kind() const {
  return 1;
}
template <typename T>
int shapes::Cell<T>::corners() const {
  return 4;
}

__device__ int* next(int* pointer);
int* next(int* pointer) { return pointer + 1; }

class Safe {
  friend int peek(const Safe&);
  int secret = 9;
};
__device__ int peek(const Safe& safe) { return safe.secret; }

template <typename T>
__device__ int rank(T) {
  return 1;
}
template <>
int rank<char>(char) {
  return 2;
}
template <>
BOTH int rank<long>(long) {
  return 3;
}

template <typename T>
BOTH T twice(T x) {
  return 2 * x;
}
template float twice<float>(float);

// The spaces are named in the device pass only.
#ifdef __CUDA_ARCH__
#define SOMETIMES __host__ __device__
#else
#define SOMETIMES
#endif
#define HELPER inline SOMETIMES
HELPER int square(int x) { return x * x; }
struct Pair {
  int a, b;
  SOMETIMES Pair(int a, int b) : a(a), b(b) {}
  SOMETIMES int operator*() const { return a * b; }
};
#ifdef __CUDA_ARCH__
__device__
#endif
    inline int cube(int x) {
  return x * square(x);
}

// Only the host runs these.
int host_only() { return 7; }
struct Logger {
  int lines;
  Logger() : lines(3) {}
};
inline BOTH int middle() { return host_only(); }
BOTH int top() { return middle(); }
BOTH int count_lines() { return Logger().lines; }
template <typename T>
struct Store {
  BOTH T load() const { return host_only(); }
  BOTH T reload() const;
};
template <typename T>
BOTH T Store<T>::reload() const {
  return host_only() + 1;
}
template struct Store<int>;
template <typename T>
BOTH T fetch() {
  return host_only();
}
template BOTH long fetch<long>();

__host__ constexpr int lanes() { return 4; }
struct Extent {
  __device__ static constexpr int rows() { return 2; }
};

// A launch copies bytes, and runs no constructor.
struct Ticket {
  int number;
  explicit Ticket(int number) : number(number) {}
  __device__ Ticket(const Ticket& other) : number(other.number) {}
};
struct Envelope {
  Ticket ticket;
};
__global__ void open_envelope(Envelope envelope) { EXPECT(envelope.ticket.number == 5); }

struct Scale {
  int operator[] BOTH(int x) const { return 3 * x; }
  static int of __device__(int x) { return 5 * x; }
};

__global__ void declarations() {
  const shapes::Cell<int> cell(3);
  int two[2] = {1, 2};
  EXPECT(int(cell) == 3 && cell(2) == 6 && cell.as<float>() == 3 && cell.corners() == 4);
  EXPECT(cell.kind() == 0 && shapes::Cell<char>(1).kind() == 1 && *next(two) == 2 && peek(Safe()) == 9);
  EXPECT(rank(1) == 1 && rank('a') == 2 && rank(1L) == 3 && twice(1.5f) == 3);
  EXPECT(square(3) == 9 && *Pair(2, 5) == 10 && cube(2) == 8 && lanes() == 4);
  EXPECT(Scale()[2] == 6 && Scale::of(2) == 10);
}

template <typename T>
struct Counter {
  T count;
  __device__ Counter() : count(99) {}
};

template <typename T>
__device__ void share() {
  __shared__ __align__(32) Counter<T> one, grid[2][3];
  static_assert(sizeof grid == 6 * sizeof(T), "");
  if (threadIdx.x == 0) one.count = 0;
  __syncthreads();
  // Neither a capture by copy nor a lambda without one may lose the object.
  [=] { atomicAdd(&one.count, 1); }();
  [] { grid[1][threadIdx.x].count = threadIdx.x; }();
  __syncthreads();
  EXPECT(one.count == 3 && grid[1][2].count == 2 && size_t(&one) % 32 == 0);
  __syncthreads();
}

__device__ void fill_both() {
  extern __shared__ int2 both;
  both.y = 9;
}

__global__ void shared_objects() {
  share<int>();
  share<unsigned long long>();
  extern __shared__ int sized[4];
  extern __shared__ int unsized[];
  extern __shared__ int2 both;
  // Only the array of unknown size is the dynamic memory.
  if (threadIdx.x == 0) sized[1] = 7, fill_both(), unsized[1] = 8;
  __syncthreads();
  EXPECT(sized[1] == 7 && unsized[1] == 8 && both.y == 9);
}

__global__ void standard_library() {
  const std::array<int, 2> values{4, 5};
  char text[4];
  std::memset(text, 0, sizeof text);
  std::memcpy(text, "ab", 2);
  EXPECT(values.at(threadIdx.x) == 4 && std::optional<int>(6).value() == 6);
  EXPECT(std::string_view("abc", 3).at(threadIdx.x + 1) == text[1]);
  std::printf("%s\n", "printed");
}

// Two-sided functions that turn to the host's for large inputs, which a kernel never has.
namespace large {
__host__ int sum(const int* values, int count, int start = 0);
template <typename T>
struct Solver {
  template <typename U>
  inline U solve(U x) const {
    return x + std::rand();
  }
  static T scale(T x);
  __host__ __device__ T step(T x) const { return scale(x); }
  __host__ __device__ T run(T x) const {
    if (x > 1000) {
      return solve(x);
    } else if (x > 100)
      return step(x);
    return x < 0 ? sum(&x, 1) : 2 * x;
  }
};
template <typename T>
T Solver<T>::scale(T x) {
  return 3 * x;
}
int sum(const int* values, int count, int start) {
  return count ? sum(values + 1, count - 1, start + *values) : start;
}
}  // namespace large

__global__ void untaken_host_calls() { EXPECT(large::Solver<int>().run(threadIdx.x + 4) == 8); }

__global__ void taken_host_call() { large::Solver<int>().run(threadIdx.x + 2000); }

int main(int argc, char**) {
  if (argc > 1) taken_host_call<<<1, 1>>>();
  EXPECT(large::Solver<int>().run(200) == 600 && large::Solver<int>().run(-5) == -5);
  RUN(untaken_host_calls, 1, 1);
  EXPECT(top() == 7 && count_lines() == 3 && Store<int>().load() == 7 && Store<int>().reload() == 8 &&
         fetch<long>() == 7);
  EXPECT(rank(1L) == 3 && square(2) == 4 && Extent::rows() == 2);
  RUN(declarations, 1, 1);
  const Envelope envelope{Ticket(5)};
  open_envelope<<<1, 1>>>(envelope);
  expect::collect("open_envelope");
  RUN(shared_objects, 1, 3, 16);
  RUN(standard_library, 1, 1);
  return finish();
}
