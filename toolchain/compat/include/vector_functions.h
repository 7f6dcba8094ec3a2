// make_float4 and its kin are declared with the types.
#include "vector_types.h"
