#include <cuda_runtime.h>
auto query = cudaOccupancyMaxActiveClusters;
