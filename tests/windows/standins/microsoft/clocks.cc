// STAND-IN for the C++ library's clocks.
#include <pthread_time.h>

#include <chrono>

namespace {

std::chrono::nanoseconds Read(clockid_t clock) {
  timespec time;
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

namespace std::chrono {

steady_clock::time_point steady_clock::now() noexcept { return time_point(Read(CLOCK_MONOTONIC)); }
system_clock::time_point system_clock::now() noexcept { return time_point(Read(CLOCK_REALTIME)); }

}  // namespace std::chrono
