// Communicators, and the steps by which their ranks find each other.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_COMMUNICATOR_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_COMMUNICATOR_H_

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "toolchain/cpu/libraries/rccl/api.h"
#include "toolchain/cpu/libraries/rccl/endpoint.h"
#include "toolchain/cpu/libraries/rccl/reduce.h"

// Pending work and graphs keep it past ncclCommDestroy.
struct ncclComm {
  ncclComm(rules_hip::cpu::rccl::Id id, int ranks, int rank, int device)
      : endpoint(id, ranks, rank), device(device), sends(ranks), receives(ranks) {}

  rules_hip::cpu::rccl::Endpoint endpoint;
  const int device;
  // How many calls of each kind this rank has made; the last two for each peer.
  uint64_t splits = 0, collectives = 0;
  std::vector<uint64_t> sends, receives;
  std::map<int, rules_hip::cpu::rccl::Factor> factors;  // By the ncclRedOp_t that the user has made.
  std::atomic<ncclResult_t> failure = ncclSuccess;
  std::atomic<bool> aborted = false;
};

namespace rules_hip::cpu::rccl {

using Communicator = std::shared_ptr<ncclComm>;

// Fails for one that was destroyed.
Communicator GetCommunicator(ncclComm_t handle);

}  // namespace rules_hip::cpu::rccl

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_COMMUNICATOR_H_
