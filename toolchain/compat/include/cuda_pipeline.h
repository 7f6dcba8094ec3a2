// The documented part of this header is its primitives.
#include <cuda_pipeline_primitives.h>
