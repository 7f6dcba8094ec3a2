#include <rules_hip/constructors_begin.h>
#include_next <hip/hip_fp8.h>
#include <rules_hip/constructors_end.h>
