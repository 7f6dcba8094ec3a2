#include "cuda.h"
#include <cuda_gl_interop.h>
