// Settings for rocPRIM, hipCUB and rocThrust, which must hold whichever of CUB and Thrust a file includes
// first.
#ifndef RULES_HIP_API_PARALLEL_LIBRARIES_H_
#define RULES_HIP_API_PARALLEL_LIBRARIES_H_

// ROCm 6 deprecates the class behind its own TempStorage types.
#ifndef ROCPRIM_NO_DEPRECATION_WARNINGS
#define ROCPRIM_NO_DEPRECATION_WARNINGS
#endif

// ROCm 7 follows a later CUB and Thrust than those that go with CUDART_VERSION. hipCUB reads this macro too.
#ifndef THRUST_IGNORE_DEPRECATED_API
#define THRUST_IGNORE_DEPRECATED_API
#endif

// These keep nvcc from warning of a two-sided function that calls a one-sided one. Projects borrow them.
#ifndef __thrust_exec_check_disable__
#define __thrust_exec_check_disable__
#endif
#ifndef _CCCL_EXEC_CHECK_DISABLE
#define _CCCL_EXEC_CHECK_DISABLE
#endif

#endif
