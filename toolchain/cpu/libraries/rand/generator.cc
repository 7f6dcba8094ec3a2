// hipRAND's host functions.
#include <rocrand/rocrand_discrete_types.h>

#include <climits>

#include "toolchain/cpu/libraries/rand/sequence.h"
#include "toolchain/cpu/libraries/rand/tables.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::rng;

namespace rules_hip::cpu {
int UnimplementedRand(const char* function) { return Api::Unimplemented(function); }
}  // namespace rules_hip::cpu

struct rocrand_generator_base_type {
  bool IsQuasi() const { return word == Word::kQuasi32 || word == Word::kQuasi64; }

  // A change starts the sequence again. Pending work keeps the old one.
  Settings& Change() {
    sequence = nullptr;
    return settings;
  }

  const std::shared_ptr<Sequence>& Started() {
    if (!sequence) sequence = NewSequence(settings);
    return sequence;
  }

  Settings settings;
  Word word;
  bool on_host;
  hipStream_t stream = nullptr;
  std::shared_ptr<Sequence> sequence = nullptr;
};

namespace {

using Generator = rocrand_generator_base_type;

template <typename Body>
hiprandStatus_t With(hiprandGenerator_t generator, const Body& body) {
  return Api::Call([&] {
    Api::Require(generator != nullptr, HIPRAND_STATUS_NOT_INITIALIZED);
    body(*generator);
  });
}

hiprandStatus_t Create(hiprandGenerator_t* generator, hiprandRngType_t type, bool on_host) {
  return Api::Call([&] { Api::Deref(generator) = new Generator{{type}, WordOf(type), on_host}; });
}

// `choose` makes the Distribution from the Word.
template <typename Choose>
hiprandStatus_t Generate(hiprandGenerator_t handle, void* data, size_t count, const Choose& choose) {
  return With(handle, [&](Generator& generator) {
    const Distribution distribution = choose(generator.word);
    Api::Require(count % generator.settings.dimensions == 0, HIPRAND_STATUS_LENGTH_NOT_MULTIPLE);
    Api::RequireRange(data, count * distribution.size);
    const auto work = [=, sequence = generator.Started()] {
      WillWrite(data, count * distribution.size);
      sequence->Fill(static_cast<char*>(data), count, distribution);
    };
    generator.on_host ? work() : Api::Enqueue(generator.stream, work);
  });
}

template <typename T>
T* Upload(const T* items, size_t count) {
  T* copy = nullptr;
  Api::Require(hipMalloc(&copy, count * sizeof(T)) == hipSuccess &&
                   hipMemcpy(copy, items, count * sizeof(T), hipMemcpyHostToDevice) == hipSuccess,
               HIPRAND_STATUS_ALLOCATION_FAILED);
  return copy;
}

}  // namespace

hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t* generator, hiprandRngType_t type) {
  return Create(generator, type, /*on_host=*/false);
}

hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t* generator, hiprandRngType_t type) {
  return Create(generator, type, /*on_host=*/true);
}

hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t generator) {
  return With(generator, [](Generator& g) { delete &g; });
}

hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t generator) {
  return With(generator, [](Generator& g) { g.Started(); });
}

hiprandStatus_t hiprandSetStream(hiprandGenerator_t generator, hipStream_t stream) {
  return With(generator, [&](Generator& g) { g.stream = stream; });
}

hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t generator, unsigned long long seed) {
  return With(generator, [&](Generator& g) {
    Api::Require(!g.IsQuasi(), HIPRAND_STATUS_TYPE_ERROR);
    g.Change().seed = seed;
  });
}

hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t generator, unsigned long long offset) {
  return With(generator, [&](Generator& g) {
    Api::Require(g.settings.type != HIPRAND_RNG_PSEUDO_MTGP32, HIPRAND_STATUS_TYPE_ERROR);
    g.Change().offset = offset;
  });
}

hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t generator, hiprandOrdering_t order) {
  return With(generator, [&](Generator& g) {
    const bool is_pseudo = order >= HIPRAND_ORDERING_PSEUDO_BEST && order <= HIPRAND_ORDERING_PSEUDO_DYNAMIC;
    Api::Require(g.IsQuasi() ? order == HIPRAND_ORDERING_QUASI_DEFAULT : is_pseudo);
    g.Change();
  });
}

hiprandStatus_t hiprandSetQuasiRandomGeneratorDimensions(hiprandGenerator_t generator, unsigned dimensions) {
  return With(generator, [&](Generator& g) {
    Api::Require(g.IsQuasi(), HIPRAND_STATUS_TYPE_ERROR);
    Api::Require(dimensions >= 1 && dimensions <= kSobolDimensions);
    g.Change().dimensions = dimensions;
  });
}

hiprandStatus_t hiprandGenerate(hiprandGenerator_t generator, unsigned* data, size_t count) {
  return Generate(generator, data, count, [](Word word) { return Bits(word, sizeof *data); });
}

hiprandStatus_t hiprandGenerateLongLong(hiprandGenerator_t generator, unsigned long long* data,
                                        size_t count) {
  return Generate(generator, data, count, [](Word word) {
    Api::Require(word == Word::kQuasi64, HIPRAND_STATUS_TYPE_ERROR);
    return Bits(word, sizeof *data);
  });
}

#define RULES_HIP_REAL(T, Suffix)                                                                            \
  hiprandStatus_t hiprandGenerateUniform##Suffix(hiprandGenerator_t generator, T* data, size_t count) {      \
    return Generate(generator, data, count, Uniform<T>);                                                     \
  }                                                                                                          \
  hiprandStatus_t hiprandGenerateNormal##Suffix(hiprandGenerator_t generator, T* data, size_t count, T mean, \
                                                T deviation) {                                               \
    return Generate(generator, data, count,                                                                  \
                    [&](Word word) { return Normal(word, mean, deviation, false); });                        \
  }                                                                                                          \
  hiprandStatus_t hiprandGenerateLogNormal##Suffix(hiprandGenerator_t generator, T* data, size_t count,      \
                                                   T mean, T deviation) {                                    \
    return Generate(generator, data, count, [&](Word word) { return Normal(word, mean, deviation, true); }); \
  }
RULES_HIP_REAL(float, )
RULES_HIP_REAL(double, Double)

hiprandStatus_t hiprandGeneratePoisson(hiprandGenerator_t generator, unsigned* data, size_t count,
                                       double lambda) {
  return Generate(generator, data, count, [&](Word word) {
    Api::Require(lambda > 0);
    return Poisson(word, lambda);
  });
}

hiprandStatus_t hiprandCreatePoissonDistribution(double lambda, hiprandDiscreteDistribution_t* distribution) {
  return Api::Call([&] {
    Api::Require(distribution != nullptr && lambda > 0 && lambda < INT_MAX);
    const PoissonTable table(lambda);
    const unsigned size = table.alias.size();
    const rocrand_discrete_distribution_st made{size, table.first, Upload(table.alias.data(), size),
                                                Upload(table.own_share.data(), size),
                                                Upload(table.cumulative.data(), size)};
    *distribution = Upload(&made, 1);
  });
}

hiprandStatus_t hiprandDestroyDistribution(hiprandDiscreteDistribution_t distribution) {
  return Api::Call([&] {
    rocrand_discrete_distribution_st made;
    Api::Require(hipMemcpy(&made, distribution, sizeof made, hipMemcpyDeviceToHost) == hipSuccess);
    for (void* part : std::initializer_list<void*>{made.alias, made.probability, made.cdf, distribution}) {
      Api::Require(hipFree(part) == hipSuccess, HIPRAND_STATUS_INTERNAL_ERROR);
    }
  });
}

#define RULES_HIP_TABLES(width, Bits)                                                             \
  hiprandStatus_t hiprandGetDirectionVectors##width(hiprandDirectionVectors##width##_t** vectors, \
                                                    hiprandDirectionVectorSet_t set) {            \
    return Api::Call([&] {                                                                        \
      const bool scrambled = set == HIPRAND_SCRAMBLED_DIRECTION_VECTORS_##width##_JOEKUO6;        \
      Api::Require(scrambled || set == HIPRAND_DIRECTION_VECTORS_##width##_JOEKUO6);              \
      Bits* directions = const_cast<Bits*>(SobolTables<Bits>::Get(scrambled).directions);         \
      Api::Deref(vectors) = reinterpret_cast<hiprandDirectionVectors##width##_t*>(directions);    \
    });                                                                                           \
  }                                                                                               \
  hiprandStatus_t hiprandGetScrambleConstants##width(const Bits** constants) {                    \
    return Api::Call([&] { Api::Deref(constants) = SobolTables<Bits>::Get(true).scrambles; });    \
  }
RULES_HIP_TABLES(32, unsigned)
RULES_HIP_TABLES(64, unsigned long long)

hiprandStatus_t hiprandGetVersion(int* version) {
  return Api::Call([&] { Api::Deref(version) = HIPRAND_VERSION; });
}
