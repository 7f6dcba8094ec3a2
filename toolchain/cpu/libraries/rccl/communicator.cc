#include "toolchain/cpu/libraries/rccl/communicator.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <sstream>

#include "toolchain/cpu/libraries/rccl/group.h"

namespace rules_hip::cpu {

int UnimplementedRccl(const char* function) { return rccl::Api::Unimplemented(function); }

namespace rccl {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<ncclComm_t, Communicator> live;
};

// Never destroyed, since programs end without destroying their communicators.
Registry& registry = *new Registry;

Id NewId() {
  std::random_device source;
  std::uniform_int_distribution<uint64_t> any;
  return {any(source), any(source)};
}

[[noreturn]] void Refuse(const Endpoint& endpoint, const std::string& what) {
  ReportDisagreement("rank " + std::to_string(endpoint.rank) + " " + what);
  Api::Fail(ncclInvalidUsage);
}

// Every rank tells every rank one text, on the host.
class Roll {
 public:
  Roll(Communicator communicator, Slot::Channel channel, uint64_t number, std::string text)
      : communicator_(std::move(communicator)),
        channel_(channel),
        number_(number),
        text_(std::move(text)),
        untold_(communicator_->endpoint.ranks) {
    std::iota(untold_.begin(), untold_.end(), 0);
  }

  // Whether all have answered.
  bool Advance() {
    Endpoint& endpoint = communicator_->endpoint;
    untold_.erase(std::remove_if(untold_.begin(), untold_.end(),
                                 [&](int peer) { return endpoint.Send(peer, channel_, number_, text_); }),
                  untold_.end());
    for (int peer = answers.size(); peer < endpoint.ranks; ++peer) {
      const Slot slot{peer, channel_, number_};
      if (auto message = endpoint.Take(slot)) {
        answers.push_back(message->text);
      } else if (const auto why = endpoint.Hopeless(slot, started_)) {
        Refuse(endpoint, "makes a communicator, but rank " + std::to_string(peer) + " " + *why);
      } else {
        return false;
      }
    }
    return true;
  }

  std::vector<std::string> answers;  // By rank.

 private:
  Communicator communicator_;
  Slot::Channel channel_;
  uint64_t number_;
  std::string text_;
  std::vector<int> untold_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

// Processes that each see other devices all call their first one 0.
std::string NameOfDevice(int device) {
  std::string visible;
  for (const char* variable : {"CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"}) {
    if (const char* value = std::getenv(variable)) visible += value;
  }
  return std::to_string(std::hash<std::string>()(visible)) + "/" + std::to_string(device);
}

// Returns the meeting that ends once all ranks have joined.
std::function<bool()> Join(ncclComm_t* handle, Id id, int ranks, int rank, int device) {
  Api::Require(handle != nullptr && rank >= 0 && rank < ranks);
  const auto communicator = std::make_shared<ncclComm>(id, ranks, rank, device);
  {
    const std::lock_guard lock(registry.mutex);
    registry.live[*handle = communicator.get()] = communicator;
  }
  const std::string hello = std::to_string(ranks) + " " + NameOfDevice(device);
  return [=, roll = Roll(communicator, Slot::kHello, 0, hello)]() mutable {
    const bool complete = roll.Advance();
    for (int peer = 0; peer < static_cast<int>(roll.answers.size()); ++peer) {
      const int theirs = std::stoi(roll.answers[peer]);
      const std::string other = "rank " + std::to_string(peer);
      if (theirs != ranks) {
        Refuse(communicator->endpoint, "makes a communicator of " + std::to_string(ranks) + " ranks, but " +
                                           other + " one of " + std::to_string(theirs));
      }
      if (peer != rank && roll.answers[peer] == hello) {
        Refuse(communicator->endpoint, "and " + other + " are both on device " + std::to_string(device) +
                                           ". Give each rank a device of its own");
      }
    }
    return complete;
  };
}

std::function<bool()> JoinSplit(ncclComm_t* handle, const ncclComm& parent, uint64_t number, int color,
                                const std::vector<std::string>& answers) {
  std::vector<std::pair<int, int>> members;  // Their keys, and their ranks in the parent.
  for (int peer = 0; peer < parent.endpoint.ranks; ++peer) {
    int their_color = 0, key = 0;
    std::istringstream(answers[peer]) >> their_color >> key;
    if (their_color == color) members.emplace_back(key, peer);
  }
  std::sort(members.begin(), members.end());
  const auto own =
      std::find_if(members.begin(), members.end(), [&](auto m) { return m.second == parent.endpoint.rank; });
  Id id = parent.endpoint.id;
  id.name = std::hash<std::string>()(std::to_string(id.name) + "/" + std::to_string(number) + "/" +
                                     std::to_string(color));
  return Join(handle, id, members.size(), own - members.begin(), parent.device);
}

void Forget(ncclComm_t handle) {
  const std::lock_guard lock(registry.mutex);
  registry.live.erase(handle);
}

}  // namespace

Communicator GetCommunicator(ncclComm_t handle) {
  const std::lock_guard lock(registry.mutex);
  const auto found = registry.live.find(handle);
  Api::Require(found != registry.live.end());
  return found->second;
}

}  // namespace rccl
}  // namespace rules_hip::cpu

using namespace rules_hip::cpu::rccl;

ncclResult_t ncclGetVersion(int* version) {
  return Api::Call([&] { Api::Deref(version) = NCCL_VERSION_CODE; });
}

ncclResult_t ncclGetUniqueId(ncclUniqueId* unique) {
  return Api::Call([&] {
    const Id id = NewId();
    std::memcpy(&(Api::Deref(unique) = {}), &id, sizeof id);
  });
}

ncclResult_t ncclCommInitRank(ncclComm_t* handle, int ranks, ncclUniqueId unique, int rank) {
  return InGroup([&] {
    Id id;
    std::memcpy(&id, &unique, sizeof id);
    AddMeeting(Join(handle, id, ranks, rank, CurrentDevice()));
  });
}

// A communicator that need not block may, and the other settings only tune.
ncclResult_t ncclCommInitRankConfig(ncclComm_t* handle, int ranks, ncclUniqueId unique, int rank,
                                    ncclConfig_t*) {
  return ncclCommInitRank(handle, ranks, unique, rank);
}

ncclResult_t ncclCommInitAll(ncclComm_t* handles, int count, const int* devices) {
  return InGroup([&] {
    Api::Require(handles != nullptr && count > 0);
    const Id id = NewId();
    for (int rank = 0; rank < count; ++rank) {
      const OnDevice scope(devices != nullptr ? devices[rank] : rank);
      AddMeeting(Join(&handles[rank], id, count, rank, CurrentDevice()));
    }
  });
}

ncclResult_t ncclCommSplit(ncclComm_t handle, int color, int key, ncclComm_t* part, ncclConfig_t*) {
  return InGroup([&] {
    const Communicator parent = GetCommunicator(handle);
    Api::Deref(part) = NCCL_COMM_NULL;
    const uint64_t number = parent->splits++;
    Roll roll(parent, Slot::kSplit, number, std::to_string(color) + " " + std::to_string(key));
    AddMeeting([=, join = std::function<bool()>()]() mutable {
      if (!roll.Advance()) return false;
      if (color == NCCL_SPLIT_NOCOLOR) return true;
      if (!join) join = JoinSplit(part, *parent, number, color, roll.answers);
      return join();
    });
  });
}

ncclResult_t ncclCommFinalize(ncclComm_t handle) {
  return Api::Call([&] {
    const OnDevice scope(GetCommunicator(handle)->device);
    Api::Require(hipDeviceSynchronize() == hipSuccess, ncclUnhandledCudaError);
  });
}

ncclResult_t ncclCommDestroy(ncclComm_t handle) {
  if (handle == NCCL_COMM_NULL) return ncclSuccess;
  const ncclResult_t status = ncclCommFinalize(handle);
  Forget(handle);
  return status;
}

ncclResult_t ncclCommAbort(ncclComm_t handle) {
  return Api::Call([&] {
    if (handle != NCCL_COMM_NULL) GetCommunicator(handle)->aborted = true;
    Forget(handle);
  });
}

#define RULES_HIP_QUERY(name, Type, field)                                       \
  ncclResult_t name(const ncclComm_t handle, Type* out) {                        \
    return Api::Call([&] { Api::Deref(out) = GetCommunicator(handle)->field; }); \
  }
RULES_HIP_QUERY(ncclCommGetAsyncError, ncclResult_t, failure)
RULES_HIP_QUERY(ncclCommCount, int, endpoint.ranks)
RULES_HIP_QUERY(ncclCommUserRank, int, endpoint.rank)
RULES_HIP_QUERY(ncclCommCuDevice, int, device)

// Registering a buffer only makes it faster.
ncclResult_t ncclCommRegister(const ncclComm_t handle, void* buffer, size_t size, void** registration) {
  return Api::Call([&] {
    GetCommunicator(handle);
    Api::RequireRange(buffer, size);
    Api::Deref(registration) = buffer;
  });
}

ncclResult_t ncclCommDeregister(const ncclComm_t handle, void*) {
  return Api::Call([&] { GetCommunicator(handle); });
}

ncclResult_t ncclMemAlloc(void** pointer, size_t size) {
  return hipMalloc(pointer, size) == hipSuccess ? ncclSuccess : ncclUnhandledCudaError;
}

ncclResult_t ncclMemFree(void* pointer) {
  return hipFree(pointer) == hipSuccess ? ncclSuccess : ncclUnhandledCudaError;
}

const char* ncclGetErrorString(ncclResult_t status) {
  static constexpr const char* kTexts[] = {"no error",
                                           "unhandled cuda error",
                                           "unhandled system error",
                                           "internal error",
                                           "invalid argument",
                                           "invalid usage",
                                           "remote process exited or there was a network error",
                                           "NCCL operation in progress"};
  return static_cast<size_t>(status) < std::size(kTexts) ? kTexts[status] : "unknown result code";
}

// The causes go to stderr as they happen.
const char* ncclGetLastError(ncclComm_t) { return ""; }
