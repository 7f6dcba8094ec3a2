#include <curand_kernel.h>
#include <rocrand/rocrand_mtgp32_11213.h>
