// State that lasts as long as the process.
#ifndef RULES_HIP_TOOLCHAIN_CPU_REPORT_GLOBAL_H_
#define RULES_HIP_TOOLCHAIN_CPU_REPORT_GLOBAL_H_

#include <pthread.h>

#include <mutex>

namespace rules_hip::cpu {

// The one instance of T. It is never destroyed, because programs call HIP from static destructors.
template <typename T>
T& Global() {
  static T& instance = *new T;
  return instance;
}

// The mutex that guards Global<T>(). A forked child has none of its parent's other threads, so it gets a new
// one.
template <typename T>
std::mutex& MutexOf() {
  static std::mutex* mutex = [] {
    pthread_atfork(nullptr, nullptr, [] { mutex = new std::mutex; });
    return new std::mutex;
  }();
  return *mutex;
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_REPORT_GLOBAL_H_
