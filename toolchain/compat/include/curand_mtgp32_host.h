#include <curand_kernel.h>
#include <hiprand/hiprand_mtgp32_host.h>
