#ifndef TESTS_LIBRARIES_MODULES_STEP_H_
#define TESTS_LIBRARIES_MODULES_STEP_H_

__device__ inline int step(int value) { return value + STEP; }

#endif  // TESTS_LIBRARIES_MODULES_STEP_H_
