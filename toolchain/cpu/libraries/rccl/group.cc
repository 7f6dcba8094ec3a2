#include "toolchain/cpu/libraries/rccl/group.h"

#include <algorithm>
#include <list>
#include <utility>

namespace rules_hip::cpu::rccl {
namespace {

using Clock = std::chrono::steady_clock;

struct Group {
  int depth = 0;
  ncclResult_t failure = ncclSuccess;
  std::list<std::function<bool()>> meetings;
  std::vector<Exchange> exchanges;
};

thread_local Group group;

// The exchanges of one group in one stream. All are posted before any is waited for.
class Round {
 public:
  void Add(Exchange exchange) { exchanges_.push_back(std::move(exchange)); }

  void Post() {
    posted_at_ = Clock::now();
    heard_.assign(exchanges_.size(), {});
    for (const Exchange& exchange : exchanges_) exchange.post();
  }

  bool IsOver() {
    bool over = true;
    for (size_t i = 0; i < heard_.size() && problem_.empty(); ++i) over &= Listen(exchanges_[i], heard_[i]);
    return over || !problem_.empty();
  }

  void Finish() {
    for (size_t i = 0; i < heard_.size(); ++i) {
      ncclComm& communicator = *exchanges_[i].communicator;
      if (!problem_.empty()) {
        communicator.failure = ncclRemoteError;
      } else if (!communicator.aborted) {
        exchanges_[i].finish(heard_[i]);
      }
    }
    heard_.clear();
    if (!problem_.empty()) ReportDisagreement(std::exchange(problem_, ""));
  }

 private:
  bool Listen(const Exchange& exchange, std::vector<Message>& heard) {
    Endpoint& endpoint = exchange.communicator->endpoint;
    while (heard.size() < exchange.awaited.size() && !exchange.communicator->aborted) {
      const Slot slot = exchange.awaited[heard.size()];
      const auto describe = [&](const std::string& what) {
        problem_ = "rank " + std::to_string(endpoint.rank) + " calls " + exchange.call + ", but rank " +
                   std::to_string(slot.from) + " " + what;
      };
      std::optional<Message> message = endpoint.Take(slot);
      if (!message) {
        if (const auto why = endpoint.Hopeless(slot, posted_at_)) describe(*why);
        return false;
      }
      if (message->text != exchange.agreement) {
        describe((slot.channel == Slot::kSend      ? "sends "
                  : slot.channel == Slot::kReceive ? "receives "
                                                   : "calls ") +
                 message->text);
        return false;
      }
      heard.push_back(std::move(*message));
    }
    return true;
  }

  std::vector<Exchange> exchanges_;
  std::vector<std::vector<Message>> heard_;
  Clock::time_point posted_at_;
  std::string problem_;
};

void Launch(Group ended) {
  Api::Require(ended.failure == ncclSuccess, ended.failure);
  while (!ended.meetings.empty()) {
    ended.meetings.remove_if([](const auto& advance) { return advance(); });
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  // The null stream is another one on each device.
  std::map<std::pair<int, hipStream_t>, std::shared_ptr<Round>> rounds;
  for (Exchange& exchange : ended.exchanges) {
    auto& round = rounds[{exchange.communicator->device, exchange.stream}];
    if (!round) round = std::make_shared<Round>();
    round->Add(std::move(exchange));
  }
  // A legacy stream waits for its device's others, so no wait may come before the last post.
  for (const auto& [where, round] : rounds) {
    const OnDevice scope(where.first);
    Api::Enqueue(where.second, [round = round] { round->Post(); });
  }
  for (const auto& [where, round] : rounds) {
    const OnDevice scope(where.first);
    const hipError_t status = EnqueueLibraryWork(
        where.second, [round = round] { round->Finish(); }, [round = round] { return round->IsOver(); });
    Api::Require(status == hipSuccess, ncclUnhandledCudaError);
  }
}

}  // namespace

void AddExchange(Exchange exchange) { group.exchanges.push_back(std::move(exchange)); }

void AddMeeting(std::function<bool()> advance) { group.meetings.push_back(std::move(advance)); }

ncclResult_t InGroup(const std::function<void()>& body) {
  const ncclResult_t status = Api::Call([&] {
    body();
    if (group.depth == 0) Launch(std::exchange(group, {}));
  });
  if (status == ncclSuccess) return status;
  if (group.depth == 0) group = {};
  if (group.depth > 0) group.failure = status;
  return status;
}

}  // namespace rules_hip::cpu::rccl

using namespace rules_hip::cpu::rccl;

ncclResult_t ncclGroupStart() {
  ++group.depth;
  return ncclSuccess;
}

ncclResult_t ncclGroupEnd() {
  return InGroup([] {
    Api::Require(group.depth > 0, ncclInvalidUsage);
    --group.depth;
  });
}
