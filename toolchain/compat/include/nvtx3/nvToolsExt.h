#include <rules_hip/api/nvtx.h>
