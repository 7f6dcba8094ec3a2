#include <nvml.h>

nvmlReturn_t count_in_c(unsigned* count) { return nvmlDeviceGetCount_v2(count); }
