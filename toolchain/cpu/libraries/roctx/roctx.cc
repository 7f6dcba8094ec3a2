// roctx for the CPU device. Its marks are for a profiler; with none attached, it only counts them.
#include <roctracer/roctx.h>

#include <atomic>

namespace {

thread_local int depth = 0;
std::atomic<roctx_range_id_t> last_range{0};

}  // namespace

uint32_t roctx_version_major() { return ROCTX_VERSION_MAJOR; }

uint32_t roctx_version_minor() { return ROCTX_VERSION_MINOR; }

void roctxMarkA(const char* /*message*/) {}

int roctxRangePushA(const char* /*message*/) { return depth++; }

int roctxRangePop() { return depth == 0 ? -1 : --depth; }

roctx_range_id_t roctxRangeStartA(const char* /*message*/) { return ++last_range; }

void roctxRangeStop(roctx_range_id_t /*range*/) {}
