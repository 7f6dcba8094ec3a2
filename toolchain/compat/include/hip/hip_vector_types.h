#include "../vector_types.h"

#include_next <hip/hip_vector_types.h>
