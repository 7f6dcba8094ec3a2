#include "../cuda.h"
#include <rules_hip/api/nvtx.h>
