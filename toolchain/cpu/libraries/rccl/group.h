// What happens between ncclGroupStart and ncclGroupEnd. A call outside a group is a group of its own.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_GROUP_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_GROUP_H_

#include <functional>
#include <string>
#include <vector>

#include "toolchain/cpu/libraries/rccl/communicator.h"

namespace rules_hip::cpu::rccl {

// A call in a stream: this rank tells its peers, hears from each, and then writes its result.
struct Exchange {
  Communicator communicator;
  hipStream_t stream;
  std::string call;       // For reports.
  std::string agreement;  // What each message must say.
  std::vector<Slot> awaited;
  std::function<void()> post;
  std::function<void(const std::vector<Message>&)> finish;  // They come in the order of `awaited`.
};

void AddExchange(Exchange exchange);

// A call on the host that waits for other ranks. It is polled until it returns true, in turn with the rest of
// its group.
void AddMeeting(std::function<bool()> advance);

// Runs the body of a function that joins a group.
ncclResult_t InGroup(const std::function<void()>& body);

}  // namespace rules_hip::cpu::rccl

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_GROUP_H_
