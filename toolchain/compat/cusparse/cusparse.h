#ifndef CUSPARSE_H_
#define CUSPARSE_H_

#include <cuda_runtime.h>
#include <cuComplex.h>
#include <hipsparse/hipsparse.h>
#include <rules_hip/generated/cusparse.h>
#include <rules_hip/api/cusparse.h>

#endif
