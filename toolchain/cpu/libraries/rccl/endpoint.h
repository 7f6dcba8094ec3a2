// One rank's end of a communicator. Ranks pass messages in the same way whether or not they share a process:
// a datagram on a socket with no file name, and the payload in a memory file that travels with it.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_ENDPOINT_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_ENDPOINT_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

namespace rules_hip::cpu::rccl {

// What an ncclUniqueId holds. Any process can list the sockets' names, but not the secret.
struct Id {
  uint64_t name;
  uint64_t secret;
};

class Payload {
 public:
  // These throw std::bad_alloc.
  explicit Payload(size_t size);
  Payload(int file, size_t size);
  ~Payload();
  Payload(const Payload&) = delete;
  Payload& operator=(const Payload&) = delete;

  char* data() const { return data_; }
  int file() const { return file_; }

 private:
  int file_ = -1;
  size_t size_;
  char* data_;
};

// Which message it is: the `number`th that rank `from` has addressed to this one on a channel. A graph sends
// the same one at each launch.
struct Slot {
  enum Channel { kAlive, kHello, kSplit, kCollective, kSend, kReceive };

  bool operator<(const Slot& other) const {
    return std::tie(from, channel, number) < std::tie(other.from, other.channel, other.number);
  }

  int from;
  Channel channel;
  uint64_t number = 0;
};

struct Message {
  std::string text;
  std::shared_ptr<Payload> payload;
};

class Endpoint {
 public:
  // Fails if the rank is taken.
  Endpoint(Id id, int ranks, int rank);
  ~Endpoint();

  // False if the peer is not there, yet or any more.
  bool Send(int to, Slot::Channel channel, uint64_t number, const std::string& text,
            const Payload* payload = nullptr, size_t size = 0) const;

  std::optional<Message> Take(Slot slot);

  // Why a wait for the slot that began at `since` should end, if it should.
  std::optional<std::string> Hopeless(Slot slot, std::chrono::steady_clock::time_point since) const;

  const Id id;
  const int ranks, rank;

 private:
  void Serve();
  bool Receive();

  const int socket_;
  std::atomic<bool> closing_ = false;
  mutable std::mutex mutex_;
  std::map<Slot, std::deque<Message>> inbox_;
  std::vector<bool> joined_, left_;
  std::chrono::steady_clock::time_point last_heard_;
  std::thread receiver_;
};

}  // namespace rules_hip::cpu::rccl

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_ENDPOINT_H_
