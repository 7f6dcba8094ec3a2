#include "toolchain/cpu/libraries/rand/sequence.h"

#include <rocrand/rocrand_mrg32k3a.h>
#include <rocrand/rocrand_mtgp32.h>
#include <rocrand/rocrand_mtgp32_11213.h>
#include <rocrand/rocrand_philox4x32_10.h>
#include <rocrand/rocrand_sobol32.h>
#include <rocrand/rocrand_sobol64.h>
#include <rocrand/rocrand_xorwow.h>

#include <algorithm>

#include "toolchain/cpu/libraries/rand/tables.h"

namespace rules_hip::cpu::rng {
namespace {

// rocRAND's launch under every ordering but the dynamic one, which promises no order.
constexpr size_t kBlockSize = 256, kBlocks = 512, kPhiloxBlocks = 1024;

// A kernel stores whole, aligned vectors of numbers, and those before and after them apart.
struct Vectors {
  Vectors(const char* data, size_t total, size_t size, size_t width)
      : head(std::min(total, -(reinterpret_cast<uintptr_t>(data) / size) % width)),
        count((total - head) / width),
        tail((total - head) % width) {}

  size_t head, count, tail;
};

// Draws `count` numbers from one engine.
template <typename Engine>
void DrawFrom(Engine& engine, const Distribution& distribution, char* out, size_t count) {
  for (size_t done = 0; done < count; done += distribution.outputs) {
    uint64_t words[Distribution::kMaxInputs];
    std::generate_n(words, distribution.inputs, [&] { return engine(); });
    distribution.Draw(words, out + done * distribution.size, count - done);
  }
}

// Each thread has an engine, in a subsequence of its own, and they take turns.
template <typename Engine>
class InTurns : public Sequence {
 public:
  InTurns(uint64_t seed, uint64_t offset)
      : unmade_(seed, 0, offset / kEngines), ahead_(offset % kEngines), turn_(ahead_) {}

  void Fill(char* data, size_t count, const Distribution& distribution) override {
    const size_t size = distribution.size, width = distribution.outputs;
    const Vectors vectors(data, count, size, width);
    for (size_t i = 0; i < vectors.count; ++i)
      DrawFrom(At(i), distribution, data + (vectors.head + i * width) * size, width);
    DrawFrom(At(vectors.count), distribution, data, vectors.head);
    DrawFrom(At(vectors.count), distribution, data + (count - vectors.tail) * size, vectors.tail);
    turn_ += (count + width - 1) / width;
  }

 private:
  static constexpr size_t kEngines = kBlockSize * kBlocks;

  Engine& At(size_t vector) {
    const size_t index = (turn_ + vector) % kEngines;
    for (; engines_.size() <= index; unmade_.discard_subsequence(1)) {
      engines_.push_back(unmade_);
      if (engines_.size() <= ahead_) engines_.back()();
    }
    return engines_[index];
  }

  std::vector<Engine> engines_;
  Engine unmade_;
  const size_t ahead_;  // The engines that the offset takes one more word from.
  size_t turn_;
};

// One stream of words, of which each thread takes four at a time.
class Philox : public Sequence {
 public:
  Philox(uint64_t seed, uint64_t offset) : engine_(seed, 0, offset) {}

  void Fill(char* data, size_t count, const Distribution& distribution) override {
    const auto words_for = [&](size_t numbers) {
      return (numbers + distribution.outputs - 1) / distribution.outputs * distribution.inputs;
    };
    const size_t width = 4 / distribution.inputs * distribution.outputs;
    const Vectors vectors(data, count, distribution.size, width);
    // The first thread goes on from where the head took it. The others skip a word for each of its numbers.
    auto first_thread = engine_, others = engine_;
    DrawFrom(first_thread, distribution, data, vectors.head);
    others.discard(vectors.head);
    for (size_t i = 0; i <= vectors.count; ++i) {
      char* out = data + (vectors.head + i * width) * distribution.size;
      const size_t numbers = i < vectors.count ? width : vectors.tail;
      DrawFrom(others, distribution, out, numbers);
      if (i % (kBlockSize * kPhiloxBlocks) != 0) continue;
      auto own = first_thread;
      own.discard(4 * i);
      DrawFrom(own, distribution, out, numbers);
    }
    engine_.discard(words_for(count));
  }

 private:
  rocrand_device::philox4x32_10_engine engine_;
};

// Each block has an engine, which gives all its threads a word at once.
class Twister : public Sequence {
 public:
  explicit Twister(uint64_t seed) : engines_(kBlocks) {
    Api::Require(rocrand_make_state_mtgp32(engines_.data(), mtgp32dc_params_fast_11213, kBlocks, seed) ==
                     ROCRAND_STATUS_SUCCESS,
                 HIPRAND_STATUS_INITIALIZATION_FAILED);
  }

  void Fill(char* data, size_t count, const Distribution& distribution) override {
    const size_t size = distribution.size, width = distribution.outputs;
    const Vectors vectors(data, count, size, width);
    uint64_t words[kBlockSize][Distribution::kMaxInputs];
    const auto advance = [&](size_t block) {
      for (unsigned input = 0; input < distribution.inputs; ++input) {
        for (auto& thread : words) thread[input] = engines_[block % kBlocks].Next();
      }
    };
    for (size_t i = 0; i < vectors.count; ++i) {
      if (i % kBlockSize == 0) advance(i / kBlockSize);
      distribution.Draw(words[i % kBlockSize], data + (vectors.head + i * width) * size, width);
    }
    if (vectors.head + vectors.tail == 0) return;
    // Every block takes one more turn, and the ends come from the one whose turn is next.
    const size_t next = (vectors.count + kBlockSize - 1) / kBlockSize;
    for (size_t block = 1; block <= kBlocks; ++block) advance(next + block);
    distribution.Draw(words[0], data, vectors.head);
    distribution.Draw(words[1], data + (count - vectors.tail) * size, vectors.tail);
  }

 private:
  struct Engine : rocrand_device::mtgp32_engine {
    unsigned Next() {
      const unsigned word = next_thread(0);
      m_state.offset = (m_state.offset + 1) & MTGP_MASK;
      return word;
    }
  };

  std::vector<Engine> engines_;
};

// The array holds all of one dimension, and then all of the next.
template <typename Bits, typename Engine>
class Sobol : public Sequence {
 public:
  Sobol(const Settings& settings, bool scrambled)
      : tables_(SobolTables<Bits>::Get(scrambled)),
        dimensions_(settings.dimensions),
        point_(settings.offset) {}

  void Fill(char* data, size_t count, const Distribution& distribution) override {
    const size_t points = count / dimensions_;
    for (unsigned dimension = 0; dimension < dimensions_; ++dimension) {
      Engine plain(tables_.directions + dimension * 8 * sizeof(Bits), point_);
      const Bits scramble = tables_.scrambles != nullptr ? tables_.scrambles[dimension] : 0;
      auto engine = [&] { return plain() ^ scramble; };
      DrawFrom(engine, distribution, data + dimension * points * distribution.size, points);
    }
    point_ += points;
  }

 private:
  const SobolTables<Bits> tables_;
  const unsigned dimensions_;
  Bits point_;
};

}  // namespace

Word WordOf(hiprandRngType_t type) {
  switch (type) {
    case HIPRAND_RNG_PSEUDO_DEFAULT:
    case HIPRAND_RNG_PSEUDO_XORWOW:
    case HIPRAND_RNG_PSEUDO_MTGP32:
    case HIPRAND_RNG_PSEUDO_PHILOX4_32_10:
      return Word::kBits32;
    case HIPRAND_RNG_PSEUDO_MRG32K3A:
      return Word::kMrg;
    case HIPRAND_RNG_QUASI_DEFAULT:
    case HIPRAND_RNG_QUASI_SOBOL32:
    case HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return Word::kQuasi32;
    case HIPRAND_RNG_QUASI_SOBOL64:
    case HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return Word::kQuasi64;
    case HIPRAND_RNG_PSEUDO_MT19937:
      Api::FailUnimplemented("the generator CURAND_RNG_PSEUDO_MT19937");
    default:
      Api::Fail(HIPRAND_STATUS_TYPE_ERROR);
  }
}

std::shared_ptr<Sequence> NewSequence(const Settings& settings) {
  const hiprandRngType_t type = settings.type;
  switch (WordOf(type)) {
    case Word::kQuasi32:
      return std::make_shared<Sobol<unsigned, rocrand_state_sobol32>>(
          settings, type == HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32);
    case Word::kQuasi64:
      return std::make_shared<Sobol<unsigned long long, rocrand_state_sobol64>>(
          settings, type == HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64);
    case Word::kMrg:
      return std::make_shared<InTurns<rocrand_state_mrg32k3a>>(settings.seed, settings.offset);
    default:
      if (type == HIPRAND_RNG_PSEUDO_MTGP32) return std::make_shared<Twister>(settings.seed);
      if (type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10)
        return std::make_shared<Philox>(settings.seed, settings.offset);
      return std::make_shared<InTurns<rocrand_state_xorwow>>(settings.seed, settings.offset);
  }
}

}  // namespace rules_hip::cpu::rng
