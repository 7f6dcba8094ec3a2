#pragma once

__device__ inline int Hidden() { return FROM_IMPLEMENTATION_DEP; }
