// Stream capture: work goes into a graph instead of running.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_CAPTURE_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_CAPTURE_H_

#include <memory>
#include <vector>

#include "toolchain/cpu/runtime/operation.h"
#include "toolchain/cpu/runtime/stream.h"

namespace rules_hip::cpu {

void AddToCapture(Stream& stream, const Operation& operation);

// Makes the stream's next node depend on `nodes`, and brings the stream into their capture.
void JoinCapture(Stream& stream, const std::shared_ptr<Capture>& capture,
                 const std::vector<hipGraphNode_t>& nodes);

// Takes a stream that is being destroyed out of its capture, if it is in one.
void LeaveCapture(Stream& stream);

// Fails with `error`, after which the capture can only be ended.
[[noreturn]] void Invalidate(Capture& capture, hipError_t error);

// Guards what needs the stream's work to run for real.
void ForbidCapturing(const Stream& stream);

// Guards calls, such as hipMalloc, whose effect a replay of the graph would silently lack.
void ForbidDuringCapture();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_CAPTURE_H_
