// make_float4 and its kin, which HIP declares with the types.
#include <vector_types.h>
