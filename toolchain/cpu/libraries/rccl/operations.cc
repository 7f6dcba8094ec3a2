// The collectives, send and receive. In a collective each rank shares its whole input, and works out its own
// result.
#include <cstring>
#include <optional>

#include "toolchain/cpu/libraries/rccl/group.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::rccl;

namespace {

constexpr int kEveryRank = -1;

struct Buffers {
  const void* in;
  void* out;
  size_t count;
  ncclDataType_t type;
};

// A block is `count` elements.
struct Shape {
  const char* name;
  bool splits_input;  // The input has a block for each rank, and not one for all.
  bool joins_output;  // The output has a block from each rank.
  int source = kEveryRank;
  int target = kEveryRank;
  std::optional<ncclRedOp_t> op = std::nullopt;
};

std::string Amount(size_t count, ncclDataType_t type) {
  return std::to_string(count) + " of " + NameOf(type);
}

size_t BytesOf(size_t count, ncclDataType_t type, int blocks = 1) {
  size_t bytes = 0;
  Api::Require(!__builtin_mul_overflow(count, SizeOf(type) * blocks, &bytes));
  return bytes;
}

std::shared_ptr<Payload> Snapshot(const void* data, size_t size) {
  if (size == 0) return nullptr;
  auto payload = std::make_shared<Payload>(size);
  WillRead(data, size);
  std::memcpy(payload->data(), data, size);
  return payload;
}

std::string Describe(const Shape& shape, const Buffers& buffers) {
  static constexpr const char* kOps[] = {"ncclSum", "ncclProd", "ncclMax", "ncclMin", "ncclAvg"};
  std::string text = std::string(shape.name) + "(" + Amount(buffers.count, buffers.type);
  if (shape.op) text += std::string(", ") + (*shape.op < ncclNumOps ? kOps[*shape.op] : "a scaled sum");
  const int root = std::max(shape.source, shape.target);
  return text + (root == kEveryRank ? ")" : ", root " + std::to_string(root) + ")");
}

std::optional<Factor> FactorOf(const ncclComm& communicator, const Shape& shape, ncclDataType_t type) {
  if (!shape.op) return std::nullopt;
  RequireReducible(type);
  if (static_cast<unsigned>(*shape.op) < ncclNumOps) return std::nullopt;
  const auto found = communicator.factors.find(*shape.op);
  Api::Require(found != communicator.factors.end() && found->second.type == type);
  return found->second;
}

void Collective(const Shape& shape, const Buffers& buffers, const Communicator& communicator,
                hipStream_t stream) {
  Endpoint* endpoint = &communicator->endpoint;
  const int ranks = endpoint->ranks, rank = endpoint->rank;
  const auto includes = [](int chosen, int who) { return chosen == kEveryRank || chosen == who; };
  const size_t in_size =
      includes(shape.source, rank) ? BytesOf(buffers.count, buffers.type, shape.splits_input ? ranks : 1) : 0;
  const size_t out_size =
      includes(shape.target, rank) ? BytesOf(buffers.count, buffers.type, shape.joins_output ? ranks : 1) : 0;
  if (!MayUsePadding(buffers.in, in_size)) Api::RequireRange(buffers.in, in_size);
  if (!MayUsePadding(buffers.out, out_size)) Api::RequireRange(buffers.out, out_size);
  const std::optional<Factor> factor = FactorOf(*communicator, shape, buffers.type);
  const std::string call = Describe(shape, buffers);
  const uint64_t number = communicator->collectives++;

  Exchange exchange{communicator, stream, call, call, {}, {}, {}};
  for (int peer = 0; peer < ranks; ++peer) exchange.awaited.push_back({peer, Slot::kCollective, number});
  exchange.post = [=] {
    const auto payload = Snapshot(buffers.in, in_size);
    if (payload && factor) Scale(payload->data(), in_size / SizeOf(buffers.type), *factor);
    for (int peer = 0; peer < ranks; ++peer) {
      endpoint->Send(peer, Slot::kCollective, number, call,
                     includes(shape.target, peer) ? payload.get() : nullptr, in_size);
    }
  };
  exchange.finish = [=](const std::vector<Message>& heard) {
    if (out_size == 0) return;
    const size_t block = buffers.count * SizeOf(buffers.type);
    std::vector<const char*> blocks;
    for (const Message& message : heard) {
      if (message.payload)
        blocks.push_back(message.payload->data() + (shape.splits_input ? rank * block : 0));
    }
    WillWrite(buffers.out, out_size);
    if (shape.op) return Reduce(buffers.out, blocks, buffers.count, buffers.type, *shape.op);
    for (size_t i = 0; i < blocks.size(); ++i)
      std::memcpy(static_cast<char*>(buffers.out) + i * block, blocks[i], block);
  };
  AddExchange(std::move(exchange));
}

int RankIn(ncclComm_t handle, int rank) {
  Api::Require(rank >= 0 && rank < GetCommunicator(handle)->endpoint.ranks);
  return rank;
}

// Each side waits for the other, as NCCL's manual says that they may.
void PointToPoint(bool sends, void* data, size_t count, ncclDataType_t type, int peer, ncclComm_t handle,
                  hipStream_t stream) {
  const Communicator communicator = GetCommunicator(handle);
  const size_t size = BytesOf(count, type);
  Api::RequireRange(data, size);
  const uint64_t number = (sends ? communicator->sends : communicator->receives)[RankIn(handle, peer)]++;
  const std::string bytes = std::to_string(size) + " bytes";
  const std::string call =
      (sends ? "ncclSend(" : "ncclRecv(") + bytes + ", peer " + std::to_string(peer) + ")";
  AddExchange({communicator,
               stream,
               call,
               bytes,
               {{peer, sends ? Slot::kReceive : Slot::kSend, number}},
               [=] {
                 const auto payload = Snapshot(data, sends ? size : 0);
                 handle->endpoint.Send(peer, sends ? Slot::kSend : Slot::kReceive, number, bytes,
                                       payload.get(), size);
               },
               [=](const std::vector<Message>& heard) {
                 if (!heard[0].payload) return;
                 WillWrite(data, size);
                 std::memcpy(data, heard[0].payload->data(), size);
               }});
}

}  // namespace

// The macro's last arguments are a Shape's, after its name.
#define RULES_HIP_COLLECTIVE(...) \
  const char* name = __func__;    \
  return InGroup(                 \
      [&] { Collective({name, __VA_ARGS__}, {in, out, count, type}, GetCommunicator(handle), stream); })

ncclResult_t ncclAllReduce(const void* in, void* out, size_t count, ncclDataType_t type, ncclRedOp_t op,
                           ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(false, false, kEveryRank, kEveryRank, op);
}

ncclResult_t ncclReduce(const void* in, void* out, size_t count, ncclDataType_t type, ncclRedOp_t op,
                        int root, ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(false, false, kEveryRank, RankIn(handle, root), op);
}

ncclResult_t ncclReduceScatter(const void* in, void* out, size_t count, ncclDataType_t type, ncclRedOp_t op,
                               ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(true, false, kEveryRank, kEveryRank, op);
}

ncclResult_t ncclBroadcast(const void* in, void* out, size_t count, ncclDataType_t type, int root,
                           ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(false, false, RankIn(handle, root));
}

ncclResult_t ncclBcast(void* data, size_t count, ncclDataType_t type, int root, ncclComm_t handle,
                       hipStream_t stream) {
  return ncclBroadcast(data, data, count, type, root, handle, stream);
}

ncclResult_t ncclAllGather(const void* in, void* out, size_t count, ncclDataType_t type, ncclComm_t handle,
                           hipStream_t stream) {
  RULES_HIP_COLLECTIVE(false, true);
}

ncclResult_t ncclGather(const void* in, void* out, size_t count, ncclDataType_t type, int root,
                        ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(false, true, kEveryRank, RankIn(handle, root));
}

ncclResult_t ncclScatter(const void* in, void* out, size_t count, ncclDataType_t type, int root,
                         ncclComm_t handle, hipStream_t stream) {
  RULES_HIP_COLLECTIVE(true, false, RankIn(handle, root));
}

ncclResult_t ncclAllToAll(const void* in, void* out, size_t count, ncclDataType_t type, ncclComm_t handle,
                          hipStream_t stream) {
  RULES_HIP_COLLECTIVE(true, true);
}

ncclResult_t ncclSend(const void* in, size_t count, ncclDataType_t type, int peer, ncclComm_t handle,
                      hipStream_t stream) {
  return InGroup(
      [&] { PointToPoint(/*sends=*/true, const_cast<void*>(in), count, type, peer, handle, stream); });
}

ncclResult_t ncclRecv(void* out, size_t count, ncclDataType_t type, int peer, ncclComm_t handle,
                      hipStream_t stream) {
  return InGroup([&] { PointToPoint(/*sends=*/false, out, count, type, peer, handle, stream); });
}

ncclResult_t ncclRedOpCreatePreMulSum(ncclRedOp_t* op, void* scalar, ncclDataType_t type,
                                      ncclScalarResidence_t residence, ncclComm_t handle) {
  return Api::Call([&] {
    auto& factors = GetCommunicator(handle)->factors;
    Api::Require(op != nullptr && scalar != nullptr);
    Factor factor{type, residence == ncclScalarDevice ? scalar : nullptr, 0};
    if (factor.on_device == nullptr) std::memcpy(&factor.bits, scalar, SizeOf(type));
    *op = static_cast<ncclRedOp_t>(factors.empty() ? ncclNumOps : factors.rbegin()->first + 1);
    factors[*op] = factor;
  });
}

ncclResult_t ncclRedOpDestroy(ncclRedOp_t op, ncclComm_t handle) {
  return Api::Call([&] { Api::Require(GetCommunicator(handle)->factors.erase(op) == 1); });
}
