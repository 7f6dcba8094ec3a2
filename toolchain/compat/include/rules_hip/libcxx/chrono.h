// The standard library's durations, and a clock that device code can read.
#ifndef RULES_HIP_LIBCXX_CHRONO_H_
#define RULES_HIP_LIBCXX_CHRONO_H_

#include <rules_hip/libcxx/std.h>

#include <chrono>

namespace cuda {
namespace std {
namespace chrono {

using namespace ::std::chrono;

// On a device it counts from the GPU's own epoch.
struct system_clock {
  using duration = nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = chrono::time_point<system_clock>;
  static constexpr bool is_steady = false;

  RULES_HIP_HOST_DEVICE static time_point now() noexcept {
#ifdef __HIP_DEVICE_COMPILE__
    rep count;
    __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=r"(count));
    return time_point(duration(count));
#else
    return time_point(::std::chrono::system_clock::now().time_since_epoch());
#endif
  }

  static constexpr time_t to_time_t(time_point point) noexcept {
    return duration_cast<seconds>(point.time_since_epoch()).count();
  }
  static constexpr time_point from_time_t(time_t count) noexcept { return time_point(seconds(count)); }
};

using high_resolution_clock = system_clock;

}  // namespace chrono
}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_CHRONO_H_
