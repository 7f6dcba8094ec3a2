// The order in which cuRAND's generators deal out an engine's numbers. The engine's first subsequences, here
// lanes, take turns. A turn gives one number, or a pair of normal ones, or four of Philox's. All of this was
// found by comparison with cuRAND 10.4.
#ifndef RULES_HIP_CUDA_RANDOM_SEQUENCE_H_
#define RULES_HIP_CUDA_RANDOM_SEQUENCE_H_

#include <curand_kernel.h>

#include <algorithm>
#include <type_traits>
#include <vector>

namespace rules_hip::random {

// A distribution gives kWidth numbers at a time.
struct Bits {
  using Number = unsigned;
  static constexpr unsigned kWidth = 1;
  template <typename State>
  __host__ __device__ void operator()(State* state, Number* out) const {
    *out = curand(state);
  }
};

template <typename T>
struct Uniform {
  using Number = T;
  static constexpr unsigned kWidth = 1;
  template <typename State>
  __host__ __device__ void operator()(State* state, Number* out) const {
    *out = std::is_same_v<T, float> ? uniform(state) : finest_uniform(state);
  }
};

template <typename T, bool kIsLogarithmic>
struct Normal {
  using Number = T;
  static constexpr unsigned kWidth = 2;
  template <typename State>
  __host__ __device__ void operator()(State* state, Number* out) const {
    draw_pair(state, out[0], out[1]);
    for (int i = 0; i < 2; ++i)
      out[i] = kIsLogarithmic ? exp(mean + deviation * out[i]) : mean + deviation * out[i];
  }
  T mean, deviation;
};

// Only Philox can stop within a turn, so only its places count numbers and not turns.
template <typename State>
constexpr unsigned kPlacesInTurn = std::is_same_v<State, Philox> ? 4 : 1;

struct Place {
  unsigned lanes;
  Count turn;
  unsigned within;
};

template <typename State>
struct Start {
  __host__ __device__ void operator()(unsigned lane) const {
    const Count turns = at.turn / at.lanes + (lane < at.turn % at.lanes);
    curand_init(seed, lane, turns * kPlacesInTurn<State>, &states[lane]);
  }
  State* states;
  Place at;
  Count seed;
};

template <typename State, typename Distribution>
struct Deal {
  static constexpr unsigned kWidth = std::max(kPlacesInTurn<State>, Distribution::kWidth);

  // Takes all the turns of one lane. The call's turns are numbered from 0.
  __host__ __device__ void operator()(unsigned first_turn) const {
    State* const home = &states[(at.turn + first_turn) % at.lanes];
    State state = *home;
    const Count end = at.within + count;
    for (Count start = Count{first_turn} * kWidth; start < end; start += Count{at.lanes} * kWidth) {
      State next = state;
      typename Distribution::Number numbers[kWidth];
      for (unsigned i = 0; i < kWidth; i += Distribution::kWidth) distribution(&next, numbers + i);
      for (unsigned i = 0; i < kWidth; ++i) {
        if (start + i >= at.within && start + i < end) out[start + i - at.within] = numbers[i];
      }
      // The next call takes an unfinished turn again.
      if (start + kWidth <= end) state = next;
    }
    *home = state;
  }

  State* states;
  Place at;
  Distribution distribution;
  typename Distribution::Number* out;
  Count count;
};

template <typename Job>
__global__ void run(Job job, unsigned threads) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < threads) job(thread);
}

// Where a generator works.
struct Site {
  template <typename Job>
  curandStatus_t Run(Job job, unsigned threads) const {
    constexpr unsigned kBlock = 64;
    if (is_host || threads == 0) {
      for (unsigned thread = 0; thread < threads; ++thread) job(thread);
      return CURAND_STATUS_SUCCESS;
    }
    void* arguments[] = {&job, &threads};
    return cudaLaunchKernel(reinterpret_cast<const void*>(run<Job>), (threads + kBlock - 1) / kBlock, kBlock,
                            arguments, 0, stream) == cudaSuccess
               ? CURAND_STATUS_SUCCESS
               : CURAND_STATUS_LAUNCH_FAILURE;
  }

  bool is_host;
  cudaStream_t stream;
};

template <typename State>
class Sequence {
 public:
  Sequence() = default;
  Sequence(const Sequence&) = delete;
  ~Sequence() {
    if (on_host_.empty() && states_) (void)cudaFree(states_);
  }

  // This comes first and at once, since memory cannot be had while a stream is captured.
  bool Allocate(const Site& site) {
    if (!site.is_host) return cudaMalloc(&states_, kLanes * sizeof(State)) == cudaSuccess;
    on_host_.resize(kLanes);
    states_ = on_host_.data();
    return true;
  }

  // A new seed or order keeps the offset, to which every finished turn has added one.
  void SetSeed(Count seed) { Change(seed_, seed); }
  void SetOrder(curandOrdering_t order) { Change(order_, order); }

  void SetOffset(Count offset) {
    offset_ = offset;
    at_.within = 0;
    is_started_ = false;
  }

  curandStatus_t Restart(const Site& site) {
    at_.lanes = std::is_same_v<State, Mrg> && order_ == CURAND_ORDERING_PSEUDO_LEGACY ? 4096 : kLanes;
    at_.turn = offset_ / kPlacesInTurn<State>;
    if (offset_ != 0) at_.within = offset_ % kPlacesInTurn<State>;
    const curandStatus_t status = site.Run(Start<State>{states_, at_, seed_}, at_.lanes);
    is_started_ = status == CURAND_STATUS_SUCCESS;
    return status;
  }

  template <typename Distribution>
  curandStatus_t Fill(const Site& site, const Distribution& distribution, typename Distribution::Number* out,
                      Count count) {
    using Job = Deal<State, Distribution>;
    if (kPlacesInTurn<State> == 1 && count % Job::kWidth != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (const curandStatus_t status = is_started_ ? CURAND_STATUS_SUCCESS : Restart(site)) return status;
    const Job job{states_, at_, distribution, out, count};
    const Count end = at_.within + count;
    at_.turn += end / Job::kWidth;
    offset_ += end / Job::kWidth;
    at_.within = end % Job::kWidth;
    return site.Run(job, std::min<Count>(at_.lanes, (end + Job::kWidth - 1) / Job::kWidth));
  }

 private:
  static constexpr unsigned kLanes = std::is_same_v<State, Mrg>      ? 81920
                                     : std::is_same_v<State, Philox> ? 65536
                                                                     : 4096;

  template <typename T>
  void Change(T& setting, T value) {
    is_started_ = is_started_ && setting == value;
    setting = value;
  }

  State* states_ = nullptr;
  std::vector<State> on_host_;
  Count seed_ = 0, offset_ = 0;
  curandOrdering_t order_ = CURAND_ORDERING_PSEUDO_DEFAULT;
  Place at_{};
  bool is_started_ = false;
};

}  // namespace rules_hip::random

#endif  // RULES_HIP_CUDA_RANDOM_SEQUENCE_H_
