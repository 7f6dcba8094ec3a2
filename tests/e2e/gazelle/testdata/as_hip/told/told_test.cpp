// Nothing but the attribute says that this is CUDA.
#ifdef __CUDACC__
#include "status.h"
#endif

int main() { return kStatus; }
