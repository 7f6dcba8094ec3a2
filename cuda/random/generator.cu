// cuRAND's host API. XORWOW, MRG32k3a and Philox give NVIDIA's numbers, and the rest is hipRAND's.
#include <curand.h>

#include <memory>
#include <variant>

#include "sequence.h"

using namespace rules_hip::random;

struct curandGenerator_st {
  ~curandGenerator_st() {
    if (twin) (void)hiprandDestroyGenerator(twin);
  }

  // Gives the sequence to `body`, if there is one.
  template <typename Body>
  curandStatus_t Visit(const Body& body) {
    if (auto* const xorwow = std::get_if<Sequence<curandStateXORWOW>>(&sequence)) return body(*xorwow);
    if (auto* const mrg = std::get_if<Sequence<Mrg>>(&sequence)) return body(*mrg);
    if (auto* const philox = std::get_if<Sequence<Philox>>(&sequence)) return body(*philox);
    return CURAND_STATUS_SUCCESS;
  }

  bool HasSequence() const { return sequence.index() != 0; }

  // It has the same settings, and judges them.
  hiprandGenerator_t twin = nullptr;
  Site site{};
  std::variant<std::monostate, Sequence<curandStateXORWOW>, Sequence<Mrg>, Sequence<Philox>> sequence;
  // NVIDIA does not say how this ordering seeds its lanes.
  bool is_seeded_apart = false;
};

namespace {

curandStatus_t Create(curandGenerator_t* handle, curandRngType_t type, bool is_host) {
  auto generator = std::make_unique<curandGenerator_st>();
  generator->site.is_host = is_host;
  const auto create_twin = is_host ? hiprandCreateGeneratorHost : hiprandCreateGenerator;
  if (const curandStatus_t status = create_twin(&generator->twin, rulesHipOf_curandRngType(type)))
    return status;
  if (type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_PSEUDO_XORWOW) generator->sequence.emplace<1>();
  if (type == CURAND_RNG_PSEUDO_MRG32K3A) generator->sequence.emplace<2>();
  if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10) generator->sequence.emplace<3>();
  if (generator->HasSequence()) (void)curandSetPseudoRandomGeneratorSeed(generator.get(), 0);
  const curandStatus_t status = generator->Visit([&](auto& sequence) {
    return sequence.Allocate(generator->site) ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
  });
  if (status == CURAND_STATUS_SUCCESS) *handle = generator.release();
  return status;
}

template <typename... Parameters, typename... Arguments>
curandStatus_t AskTwin(curandGenerator_t generator,
                       hiprandStatus_t (*function)(hiprandGenerator_t, Parameters...),
                       Arguments... arguments) {
  return generator ? function(generator->twin, arguments...) : CURAND_STATUS_NOT_INITIALIZED;
}

// Changes the sequence too, if the twin has accepted a setting.
template <typename Change>
curandStatus_t Follow(curandStatus_t status, curandGenerator_t generator, const Change& change) {
  if (status != CURAND_STATUS_SUCCESS) return status;
  return generator->Visit([&](auto& sequence) {
    change(sequence);
    return CURAND_STATUS_SUCCESS;
  });
}

bool IsOurs(curandGenerator_t generator) {
  return generator && generator->HasSequence() && !generator->is_seeded_apart;
}

template <typename Distribution, typename Function, typename... Shape>
curandStatus_t Generate(curandGenerator_t generator, Function hips, typename Distribution::Number* out,
                        size_t count, Shape... shape) {
  if (!IsOurs(generator)) return AskTwin(generator, hips, out, count, shape...);
  return generator->Visit(
      [&](auto& sequence) { return sequence.Fill(generator->site, Distribution{shape...}, out, count); });
}

}  // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return Create(generator, type, /*is_host=*/false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return Create(generator, type, /*is_host=*/true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
  delete generator;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return Follow(AskTwin(generator, hiprandSetStream, stream), generator,
                [&](auto&) { generator->site.stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
  // The twin's Poisson numbers must not come from words that the sequence gives too.
  const Count twins = generator && generator->HasSequence() ? seed ^ 0x9e3779b97f4a7c15 : seed;
  return Follow(AskTwin(generator, hiprandSetPseudoRandomGeneratorSeed, twins), generator,
                [&](auto& sequence) { sequence.SetSeed(seed); });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return Follow(AskTwin(generator, hiprandSetGeneratorOffset, offset), generator,
                [&](auto& sequence) { sequence.SetOffset(offset); });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
  return Follow(AskTwin(generator, hiprandSetGeneratorOrdering, order), generator, [&](auto& sequence) {
    generator->is_seeded_apart = order == CURAND_ORDERING_PSEUDO_SEEDED;
    sequence.SetOrder(order);
  });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions) {
  return AskTwin(generator, hiprandSetQuasiRandomGeneratorDimensions, dimensions);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  if (!IsOurs(generator)) return AskTwin(generator, hiprandGenerateSeeds);
  return generator->Visit([&](auto& sequence) { return sequence.Restart(generator->site); });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t count) {
  return Generate<Bits>(generator, hiprandGenerate, out, count);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* out, size_t count) {
  return AskTwin(generator, hiprandGenerateLongLong, out, count);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count) {
  return Generate<Uniform<float>>(generator, hiprandGenerateUniform, out, count);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t count) {
  return Generate<Uniform<double>>(generator, hiprandGenerateUniformDouble, out, count);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                    float deviation) {
  return Generate<Normal<float, false>>(generator, hiprandGenerateNormal, out, count, mean, deviation);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                          double deviation) {
  return Generate<Normal<double, false>>(generator, hiprandGenerateNormalDouble, out, count, mean, deviation);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                       float deviation) {
  return Generate<Normal<float, true>>(generator, hiprandGenerateLogNormal, out, count, mean, deviation);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t count,
                                             double mean, double deviation) {
  return Generate<Normal<double, true>>(generator, hiprandGenerateLogNormalDouble, out, count, mean,
                                        deviation);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* out, size_t count, double rate) {
  return AskTwin(generator, hiprandGeneratePoisson, out, count, rate);
}
