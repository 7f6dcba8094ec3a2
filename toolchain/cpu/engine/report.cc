#include "toolchain/cpu/engine/report.h"

#include <algorithm>
#include <vector>

#include "toolchain/cpu/engine/block.h"

namespace rules_hip::cpu {
namespace {

// The innermost place that is in the user's own code, or else the innermost.
const char* PlaceOf(const Site* sites, uint32_t site, const CallPath* path) {
  if (sites[site].in_library && path != nullptr) {
    const auto call =
        std::find_if(path->rbegin(), path->rend(), [&](uint32_t i) { return !sites[i].in_library; });
    if (call != path->rend()) return sites[*call].place;
  }
  return sites[site].place;
}

const char* Activity(SiteKind kind) {
  switch (kind) {
    case SiteKind::kBarrier:
      return "at the barrier at ";
    case SiteKind::kSpin:
      return "in the loop at ";
    default:
      return "for the rest of their wave at ";
  }
}

}  // namespace

std::string Ranges(const std::vector<uint32_t>& sorted) {
  constexpr int kMostRanges = 4;
  std::string text;
  int count = 0;
  for (size_t first = 0, last; first < sorted.size(); first = last + 1) {
    if (count++ == kMostRanges) return text + ", ...";
    for (last = first; last + 1 < sorted.size() && sorted[last + 1] == sorted[last] + 1;) ++last;
    text += (first > 0 ? ", " : "") + std::to_string(sorted[first]);
    if (last > first) text += "-" + std::to_string(sorted[last]);
  }
  return text;
}

std::string Triple(uint32_t x, uint32_t y, uint32_t z) {
  return "(" + std::to_string(x) + ", " + std::to_string(y) + ", " + std::to_string(z) + ")";
}

std::string NameOf(const Block& block) {
  const uint32_t* id = block.state().words + kBlockId;
  return "block " + Triple(id[0], id[1], id[2]);
}

std::string DescribeWaits(const Block& block) {
  const Launch& launch = block.job().launch;
  const Site* sites = launch.kernel->code->sites;
  std::vector<std::pair<std::string, std::vector<uint32_t>>> threads_by_place;
  bool spin_holds_wave = false;
  for (uint32_t index = 0; index < block.waves().size(); ++index) {
    const Wave& wave = block.waves()[index];
    spin_holds_wave |= wave.ready().size() > 1;
    for (const std::vector<Group>* groups : {&wave.ready(), &wave.at_barrier()}) {
      for (auto group = groups->rbegin(); group != groups->rend(); ++group) {
        if (group->site == launch.kernel->code->entry) continue;
        const std::string place =
            std::string(Activity(sites[group->site].kind)) + PlaceOf(sites, group->site, wave.PathOf(*group));
        auto entry = std::find_if(threads_by_place.begin(), threads_by_place.end(),
                                  [&](const auto& known) { return known.first == place; });
        if (entry == threads_by_place.end()) entry = threads_by_place.insert(entry, {place, {}});
        for (uint64_t rest = group->lanes; rest != 0; rest &= rest - 1) {
          entry->second.push_back(index * launch.module->wave_size + __builtin_ctzll(rest));
        }
      }
    }
  }
  std::string text;
  for (auto& [place, threads] : threads_by_place) {
    std::sort(threads.begin(), threads.end());
    text += (threads.size() == 1 ? "\n    thread " : "\n    threads ") + Ranges(threads) +
            (threads.size() == 1 ? " waits " : " wait ") + place;
  }
  if (spin_holds_wave) {
    text +=
        "\n    On an AMD GPU the lanes of a wave leave a loop together, so one cannot wait there for "
        "another.";
  }
  return text;
}

}  // namespace rules_hip::cpu
