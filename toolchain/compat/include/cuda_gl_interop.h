#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__

#include <cuda_runtime_api.h>
#include <GL/gl.h>
#include <hip/hip_gl_interop.h>

#ifdef __cplusplus
extern "C++" {
#include <rules_hip/api/gl_buffers.h>
}
#endif

#endif
