// CUDA's first calls for OpenGL, which name a buffer by its number where the later ones have a resource.
#ifndef RULES_HIP_API_GL_BUFFERS_H_
#define RULES_HIP_API_GL_BUFFERS_H_

#include <map>
#include <mutex>

namespace rules_hip {

// The resource of each registered buffer, for the whole program.
struct GLBuffers {
  using Resources = std::map<GLuint, hipGraphicsResource_t>;
  static std::mutex& mutex() {
    static std::mutex one;
    return one;
  }
  static Resources& resources() {
    static Resources& all = *new Resources;  // Programs unregister their buffers as they exit.
    return all;
  }
  static hipGraphicsResource_t find(GLuint buffer) {
    const std::lock_guard<std::mutex> lock(mutex());
    const Resources::iterator found = resources().find(buffer);
    return found == resources().end() ? nullptr : found->second;
  }
  static void set(GLuint buffer, hipGraphicsResource_t resource) {
    const std::lock_guard<std::mutex> lock(mutex());
    resources()[buffer] = resource;
  }
};

}  // namespace rules_hip

static inline cudaError_t cudaGLRegisterBufferObject(GLuint buffer) {
  hipGraphicsResource_t resource = nullptr;
  const cudaError_t status = hipGraphicsGLRegisterBuffer(&resource, buffer, hipGraphicsRegisterFlagsNone);
  if (status == hipSuccess) rules_hip::GLBuffers::set(buffer, resource);
  return status;
}

static inline cudaError_t cudaGLUnregisterBufferObject(GLuint buffer) {
  const hipGraphicsResource_t resource = rules_hip::GLBuffers::find(buffer);
  if (!resource) return hipErrorInvalidHandle;
  const cudaError_t status = hipGraphicsUnregisterResource(resource);
  if (status == hipSuccess) rules_hip::GLBuffers::set(buffer, nullptr);
  return status;
}

static inline cudaError_t cudaGLMapBufferObjectAsync(void** pointer, GLuint buffer, cudaStream_t stream) {
  hipGraphicsResource_t resource = rules_hip::GLBuffers::find(buffer);
  if (!resource) return hipErrorInvalidHandle;
  size_t size = 0;
  const cudaError_t status = hipGraphicsMapResources(1, &resource, stream);
  return status != hipSuccess ? status : hipGraphicsResourceGetMappedPointer(pointer, &size, resource);
}

static inline cudaError_t cudaGLUnmapBufferObjectAsync(GLuint buffer, cudaStream_t stream) {
  hipGraphicsResource_t resource = rules_hip::GLBuffers::find(buffer);
  return resource ? hipGraphicsUnmapResources(1, &resource, stream) : hipErrorInvalidHandle;
}

static inline cudaError_t cudaGLMapBufferObject(void** pointer, GLuint buffer) {
  return cudaGLMapBufferObjectAsync(pointer, buffer, 0);
}

static inline cudaError_t cudaGLUnmapBufferObject(GLuint buffer) {
  return cudaGLUnmapBufferObjectAsync(buffer, 0);
}

#endif
