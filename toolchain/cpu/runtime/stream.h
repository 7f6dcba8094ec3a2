// The streams that exist.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_STREAM_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_STREAM_H_

#include <memory>
#include <vector>

#include "toolchain/cpu/runtime/queue.h"

namespace rules_hip::cpu {
struct Capture;
}

struct ihipStream_t {
  rules_hip::cpu::Sequence sequence{};
  int priority = 0;
  // Set while work goes into a graph; the next node then depends on `capture_tail`.
  std::shared_ptr<rules_hip::cpu::Capture> capture;
  std::vector<hipGraphNode_t> capture_tail;
};

namespace rules_hip::cpu {

using Stream = ihipStream_t;

// The stream behind a handle, which may be null, hipStreamLegacy or hipStreamPerThread.
Stream& GetStream(hipStream_t handle);

Stream& CreateStream(Sequence::Kind kind);
void DestroyStream(Stream& stream);

// The streams that the user has made on a device.
std::vector<Stream*> CreatedStreams(int device);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_STREAM_H_
