#include "toolchain/cpu/libraries/rccl/endpoint.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "toolchain/cpu/libraries/rccl/api.h"

namespace rules_hip::cpu::rccl {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTick{100};

// A rank may be busy on the host for much longer than a kernel would wait for it.
constexpr int kPatienceFactor = 6;

struct Header {
  uint64_t secret;
  Slot slot;
  uint64_t payload_size;
  char text[160];
};

sockaddr_un AddressOf(Id id, int rank) {
  sockaddr_un address{AF_UNIX, {}};
  std::snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "rules_hip/rccl/%" PRIx64 "/%d", id.name,
                rank);
  return address;
}

int OpenSocket() { return socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0); }

bool IsThere(Id id, int rank) {
  const sockaddr_un address = AddressOf(id, rank);
  const int probe = OpenSocket();
  const bool refused = connect(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
                       errno == ECONNREFUSED;
  close(probe);
  return !refused;
}

// A datagram with room for one file.
struct Datagram {
  Datagram() {
    message.msg_iov = &part;
    message.msg_iovlen = 1;
    message.msg_control = control;
    message.msg_controllen = sizeof control;
  }

  Header header{};
  iovec part{&header, sizeof header};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr message{};
};

char* Map(int file, size_t size, int protection) {
  void* data = mmap(nullptr, size, protection, MAP_SHARED, file, 0);
  if (data != MAP_FAILED) return static_cast<char*>(data);
  close(file);
  throw std::bad_alloc();
}

int NewFile(size_t size) {
  const int file = memfd_create("rules_hip RCCL", MFD_CLOEXEC);
  if (ftruncate(file, size) == 0) return file;
  close(file);
  throw std::bad_alloc();
}

}  // namespace

Payload::Payload(size_t size)
    : file_(NewFile(size)), size_(size), data_(Map(file_, size, PROT_READ | PROT_WRITE)) {}

// Many may wait in an inbox, and a process has few descriptors.
Payload::Payload(int file, size_t size) : size_(size), data_(Map(file, size, PROT_READ)) { close(file); }

Payload::~Payload() {
  munmap(data_, size_);
  if (file_ >= 0) close(file_);
}

Endpoint::Endpoint(Id id, int ranks, int rank)
    : id(id), ranks(ranks), rank(rank), socket_(OpenSocket()), joined_(ranks), left_(ranks) {
  const sockaddr_un address = AddressOf(id, rank);
  if (bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    const bool taken = errno == EADDRINUSE;
    close(socket_);
    if (taken) ReportDisagreement("two callers join one communicator as rank " + std::to_string(rank));
    Api::Fail(taken ? ncclInvalidUsage : ncclSystemError);
  }
  receiver_ = std::thread([this] { Serve(); });
}

Endpoint::~Endpoint() {
  closing_ = true;
  Send(rank, Slot::kAlive, 0, "");
  receiver_.join();
  close(socket_);
}

bool Endpoint::Send(int to, Slot::Channel channel, uint64_t number, const std::string& text,
                    const Payload* payload, size_t size) const {
  sockaddr_un address = AddressOf(id, to);
  Datagram datagram;
  datagram.header = {id.secret, {rank, channel, number}, payload != nullptr ? size : 0, {}};
  text.copy(datagram.header.text, sizeof datagram.header.text - 1);
  msghdr& message = datagram.message;
  message.msg_name = &address;
  message.msg_namelen = sizeof address;
  if (payload != nullptr) {
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    const int file = payload->file();
    std::memcpy(CMSG_DATA(rights), &file, sizeof file);
  } else {
    message.msg_controllen = 0;
  }
  // Receivers send kAlive to each other, and so must not wait for room.
  return TEMP_FAILURE_RETRY(sendmsg(socket_, &message, channel == Slot::kAlive ? MSG_DONTWAIT : 0)) >= 0;
}

bool Endpoint::Receive() {
  Datagram datagram;
  const Header& header = datagram.header;
  const ssize_t size = recvmsg(socket_, &datagram.message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  if (size < 0) return false;
  int file = -1;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&datagram.message))
    std::memcpy(&file, CMSG_DATA(rights), sizeof file);
  if (size != sizeof header || header.secret != id.secret) {
    if (file >= 0) close(file);
    return true;
  }
  Message message{header.text,
                  header.payload_size != 0 ? std::make_shared<Payload>(file, header.payload_size) : nullptr};
  const std::lock_guard lock(mutex_);
  last_heard_ = Clock::now();
  if (header.slot.channel == Slot::kAlive) return true;
  if (header.slot.from < ranks) joined_[header.slot.from] = true;
  inbox_[header.slot].push_back(std::move(message));
  return true;
}

void Endpoint::Serve() {
  for (auto next_tick = Clock::now() + kTick; !closing_;) {
    pollfd readable{socket_, POLLIN, 0};
    poll(&readable, 1, kTick.count());
    std::vector<int> gone;
    if (Clock::now() >= next_tick) {
      next_tick = Clock::now() + kTick;
      const bool working = IsDeviceWorking();
      for (int peer = 0; peer < ranks; ++peer) {
        if (working) Send(peer, Slot::kAlive, 0, "");
        if (joined_[peer] && !IsThere(id, peer)) gone.push_back(peer);
      }
    }
    // A rank has left only once its last messages are in.
    while (Receive()) {
    }
    const std::lock_guard lock(mutex_);
    for (const int peer : gone) left_[peer] = true;
  }
}

std::optional<Message> Endpoint::Take(Slot slot) {
  const std::lock_guard lock(mutex_);
  const auto found = inbox_.find(slot);
  if (found == inbox_.end()) return std::nullopt;
  Message message = std::move(found->second.front());
  found->second.pop_front();
  if (found->second.empty()) inbox_.erase(found);
  return message;
}

std::optional<std::string> Endpoint::Hopeless(Slot slot, Clock::time_point since) const {
  const std::lock_guard lock(mutex_);
  if (inbox_.count(slot) != 0) return std::nullopt;
  if (left_[slot.from]) return "has ended, or has destroyed its communicator";
  const std::chrono::seconds patience = kPatienceFactor * DeadlockAfter();
  if (Clock::now() - std::max(since, last_heard_) < patience) return std::nullopt;
  return "has made no matching call, and no rank's device has worked for " +
         std::to_string(patience.count()) + " s";
}

}  // namespace rules_hip::cpu::rccl
