// NVTX's ranges, through its C and C++ interfaces.
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvtx3.hpp>

#include "tests/conformance/expect.h"

// NVTX tracks the depth only under a profiler, and is negative without one. ROCTx always does.
#ifdef __HIP_PLATFORM_AMD__
#define EXPECT_DEPTH(call, depth) EXPECT((call) == (depth))
#else
#define EXPECT_DEPTH(call, depth) EXPECT((call) < 0)
#endif

void push_and_pop(int depth) {
  EXPECT_DEPTH(nvtxRangePush("probe"), depth);
  EXPECT_DEPTH(nvtxRangePop(), depth);
}

void annotated_function() {
  NVTX3_FUNC_RANGE();
  push_and_pop(1);
}

int main() {
  nvtxNameCudaStreamA(0, "default stream");
  push_and_pop(0);
  annotated_function();

  nvtxEventAttributes_t event = {};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.messageType = NVTX_MESSAGE_TYPE_UNICODE;
  event.message.unicode = L"outer";
  EXPECT_DEPTH(nvtxRangePushEx(&event), 0);
  {
    const nvtx3::scoped_range scope{"scope", nvtx3::rgb{0, 128, 255}, nvtx3::payload{1}};
    push_and_pop(2);
  }
  EXPECT_DEPTH(nvtxRangePop(), 0);
  return finish();
}
