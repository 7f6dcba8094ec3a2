// Graph functions. HIP kept the signatures of CUDA 11 where CUDA 12 changed them, and programs use both.
#ifndef RULES_HIP_API_GRAPHS_H_
#define RULES_HIP_API_GRAPHS_H_

static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                               unsigned long long flags RULES_HIP_DEFAULT(0)) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}
#define cudaGraphInstantiateWithFlags cudaGraphInstantiate

typedef struct cudaGraphExecUpdateResultInfo_st {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode;
  cudaGraphNode_t errorFromNode;
} cudaGraphExecUpdateResultInfo;

static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                              cudaGraphExecUpdateResultInfo* info) {
  if (!info) return hipErrorInvalidValue;
  // HIP does not say which edge differs.
  info->errorFromNode = 0;
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

static inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                                   unsigned long long* id RULES_HIP_DEFAULT(0),
                                                   cudaGraph_t* graph RULES_HIP_DEFAULT(0),
                                                   const cudaGraphNode_t** dependencies RULES_HIP_DEFAULT(0),
                                                   size_t* count RULES_HIP_DEFAULT(0)) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, count);
}
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo

static inline cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* pointer, cudaHostFn_t destroy,
                                               unsigned references, unsigned flags) {
  return hipUserObjectCreate(object, pointer, destroy, references, flags);
}

static inline cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                                         const cudaGraphNode_t* dependencies, size_t count,
                                                         const void* symbol, const void* from, size_t size,
                                                         size_t offset, cudaMemcpyKind kind) {
  return hipGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count, symbol, from, size, offset, kind);
}

static inline cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                                           const cudaGraphNode_t* dependencies, size_t count,
                                                           void* to, const void* symbol, size_t size,
                                                           size_t offset, cudaMemcpyKind kind) {
  return hipGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, to, symbol, size, offset, kind);
}

static inline cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void* symbol,
                                                               const void* from, size_t size, size_t offset,
                                                               cudaMemcpyKind kind) {
  return hipGraphMemcpyNodeSetParamsToSymbol(node, symbol, from, size, offset, kind);
}

static inline cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void* to,
                                                                 const void* symbol, size_t size,
                                                                 size_t offset, cudaMemcpyKind kind) {
  return hipGraphMemcpyNodeSetParamsFromSymbol(node, to, symbol, size, offset, kind);
}

static inline cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                                   const void* symbol, const void* from,
                                                                   size_t size, size_t offset,
                                                                   cudaMemcpyKind kind) {
  return hipGraphExecMemcpyNodeSetParamsToSymbol(exec, node, symbol, from, size, offset, kind);
}

static inline cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec,
                                                                     cudaGraphNode_t node, void* to,
                                                                     const void* symbol, size_t size,
                                                                     size_t offset, cudaMemcpyKind kind) {
  return hipGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, to, symbol, size, offset, kind);
}

#endif
