// libcu++'s pipelines, in which every thread both produces and consumes.
//
// A copy is done at once, so a thread never waits for its own. Threads that share a pipeline meet before they
// read a stage, and again before it is overwritten.
#ifndef RULES_HIP_LIBCXX_PIPELINE_H_
#define RULES_HIP_LIBCXX_PIPELINE_H_

#include <rules_hip/libcxx/barrier.h>

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope kScope, unsigned char kStages>
struct pipeline_shared_state {
  barrier<kScope> meeting;
};

template <thread_scope kScope>
class pipeline {
 public:
  RULES_HIP_HOST_DEVICE explicit pipeline(barrier<kScope>* meeting) : meeting_(meeting) {}
  pipeline(pipeline&&) = default;

  RULES_HIP_HOST_DEVICE void producer_acquire() {}
  RULES_HIP_HOST_DEVICE void producer_commit() {}
  RULES_HIP_HOST_DEVICE void consumer_wait() { meet(); }
  RULES_HIP_HOST_DEVICE void consumer_release() { meet(); }

 private:
  RULES_HIP_HOST_DEVICE void meet() {
    if (kScope != thread_scope_thread) meeting_->arrive_and_wait();
  }

  barrier<kScope>* meeting_;
};

RULES_HIP_HOST_DEVICE pipeline<thread_scope_thread> make_pipeline() {
  return pipeline<thread_scope_thread>(nullptr);
}

template <typename Group, thread_scope kScope, unsigned char kStages>
RULES_HIP_HOST_DEVICE pipeline<kScope> make_pipeline(const Group& group,
                                                     pipeline_shared_state<kScope, kStages>* state) {
  if (group.thread_rank() == 0) init(&state->meeting, group.size());
  group.sync();
  return pipeline<kScope>(&state->meeting);
}

template <typename Group, thread_scope kScope, unsigned char kStages, typename Roles>
RULES_HIP_HOST_DEVICE pipeline<kScope> make_pipeline(const Group&, pipeline_shared_state<kScope, kStages>*,
                                                     Roles)
    __attribute__((unavailable("producers and consumers may share a wave on an AMD GPU, where one cannot "
                               "wait for the other. Let every thread do both.")));

template <unsigned char kPending>
RULES_HIP_HOST_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}

template <thread_scope kScope>
RULES_HIP_HOST_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<kScope>&) {}

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_PIPELINE_H_
