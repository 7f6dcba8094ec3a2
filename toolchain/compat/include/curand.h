#include <rules_hip/curand.h>
