#include "toolchain/cpu/report/fault.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <thread>
#include <utility>

#include "toolchain/cpu/report/discard.h"
#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

constexpr char kExpectedVariable[] = "RULES_HIP_CPU_EXPECTED_FAULTS";

// In the order of Fault.
constexpr const char* kNames[] = {
    "assert",        "trap",       "illegal_address", "deadlock",    "unimplemented",  "refused_call",
    "out_of_bounds", "misaligned", "use_after_free",  "bad_free",    "copy_direction", "uninitialised",
    "race",          "barrier",    "shuffle",         "stream_race",
};
static_assert(std::size(kNames) == static_cast<size_t>(Fault::kStreamRace) + 1);

struct Refusal {
  std::string what, why;
  Stack stack;
};

struct Faults {
  // Pairs of a kind and a place, which is empty for anywhere.
  std::vector<std::pair<std::string, std::string>> expected;
  std::set<std::pair<Fault, std::vector<std::string>>> seen;
  std::vector<std::string> unexpected;  // As expected_faults would name them.
  std::map<std::thread::id, std::map<std::vector<void*>, Refusal>> refusals;
};

// The process that the faults are of. A child that shares its memory, after vfork, leaves them alone.
pid_t owner = getpid();

// `wanted` is the end of a path, with or without a line.
bool Matches(const std::string& wanted, const std::string& place) {
  const auto ends_with_wanted = [end = "/" + wanted](const std::string& text) {
    return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
  };
  return ends_with_wanted("/" + place) || ends_with_wanted("/" + place.substr(0, place.rfind(':')));
}

bool IsExpected(const std::string& name, const std::vector<std::string>& places) {
  for (const auto& [kind, wanted] : Global<Faults>().expected) {
    if (kind != name) continue;
    if (wanted.empty()) return true;
    for (const std::string& place : places) {
      if (Matches(wanted, place)) return true;
    }
  }
  return false;
}

// The status with which a program ends that asks for `status`.
int Verdict(int status) {
  if (owner != getpid()) return status;
  Faults& faults = Global<Faults>();
  std::unique_lock lock(MutexOf<Faults>());
  const auto refusals = std::exchange(faults.refusals, {});
  lock.unlock();
  for (const auto& [thread, by_stack] : refusals) {
    for (const auto& [frames, refusal] : by_stack) {
      const std::string place = refusal.stack.Place();
      Report(Fault::kRefusedCall, {place},
             "the " + refusal.what + " at " + place +
                 " was refused, and the program never looked: " + refusal.why);
    }
  }
  lock.lock();
  if (faults.unexpected.empty() || (status & 0xff) != 0) return status;
  Log(
      Format("the program fails for the %zu error(s) above. A hip_test that means to provoke one can say so: "
             "expected_faults = [\"%s\"]",
             faults.unexpected.size(), faults.unexpected.front().c_str()));
  return EXIT_FAILURE;
}

[[noreturn]] void EndProcess(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

// This library is loaded before the program, so its exit handler runs after all of the program's.
[[gnu::constructor]] void WatchTheEnd() {
  on_exit(
      [](int status, void*) {
        if (Verdict(status) == status) return;
        std::fflush(nullptr);
        EndProcess(EXIT_FAILURE);
      },
      nullptr);
  at_quick_exit([] {
    if (Verdict(0) != 0) EndProcess(EXIT_FAILURE);
  });
  pthread_atfork(nullptr, nullptr, [] {
    owner = getpid();
    Global<Faults>().unexpected.clear();
    Global<Faults>().refusals.clear();
  });
}

}  // namespace

void Report(Fault fault, std::vector<std::string> places, const std::string& text) {
  const std::string name = kNames[static_cast<int>(fault)], entry = name + ":" + places.front();
  std::sort(places.begin(), places.end());
  bool expected;
  {
    const std::lock_guard lock(MutexOf<Faults>());
    if (!Global<Faults>().seen.emplace(fault, places).second) return;
    expected = IsExpected(name, places);
    if (!expected) Global<Faults>().unexpected.push_back(entry);
  }
  std::fflush(stdout);
  Log((expected ? "expected [" : "error [") + name + "]: " + text);
}

void NoteRefusal(const std::string& what, const std::string& why, bool wrapped) {
  const Stack stack = Stack::Here();
  if (!DiscardsResult(wrapped ? stack.FramesOutsideWrappers() : stack.frames())) return;
  const std::lock_guard lock(MutexOf<Faults>());
  Global<Faults>().refusals[std::this_thread::get_id()].emplace(stack.frames(), Refusal{what, why, stack});
}

void ForgetRefusals() {
  const std::lock_guard lock(MutexOf<Faults>());
  Global<Faults>().refusals.erase(std::this_thread::get_id());
}

void ReadExpectedFaults() {
  const char* text = std::getenv(kExpectedVariable);
  std::istringstream entries(text == nullptr ? "" : text);
  for (std::string entry; std::getline(entries, entry, ',');) {
    const size_t colon = std::min(entry.find(':'), entry.size());
    const std::string kind = entry.substr(0, colon);
    if (std::find(std::begin(kNames), std::end(kNames), kind) == std::end(kNames)) {
      std::string kinds;
      for (const char* name : kNames) kinds += std::string(" ") + name;
      Log("the expected fault \"" + entry +
          "\" is not KIND, KIND:FILE or KIND:FILE:LINE. The kinds are:" + kinds);
      EndProcess(EXIT_FAILURE);
    }
    Global<Faults>().expected.emplace_back(kind, entry.erase(0, colon + 1));
  }
}

}  // namespace rules_hip::cpu

// These two run no exit handler, so they take the place of the C library's.
extern "C" [[gnu::visibility("default")]] void _exit(int status) {
  rules_hip::cpu::EndProcess(status == 0 ? rules_hip::cpu::Verdict(status) : status);
}

extern "C" [[gnu::visibility("default")]] void _Exit(int status) noexcept { _exit(status); }
