// Adding nodes of each type, and reading and changing their parameters.
#include "toolchain/cpu/runtime/graph.h"

using namespace rules_hip::cpu;

namespace {

// Where a new node goes.
struct Place {
  hipGraphNode_t* node;
  hipGraph_t graph;
  const hipGraphNode_t* after;
  size_t after_count;
};

void Add(const Place& place, const Operation& operation) {
  Require(place.node != nullptr);
  Graph& graph = GetGraph(place.graph);
  *place.node = &AddNode(graph, operation, NodesOf(graph, place.after, place.after_count));
}

Operation& OperationOf(Node& node, hipGraphNodeType type) {
  Require(node.operation.type() == type);
  return node.operation;
}

const hipGraphNodeParams& ParamsOf(hipGraphNode_t node, hipGraphNodeType type) {
  return OperationOf(GetNode(node), type).params;
}

void Replace(Node& node, Operation operation) {
  Operation& old = OperationOf(node, operation.type());
  operation.cooperative = old.cooperative;
  old = operation;
}

Operation AnyOperation(const hipGraphNodeParams& params) {
  switch (params.type) {
    case hipGraphNodeTypeKernel:
      return KernelOperation(params.kernel);
    case hipGraphNodeTypeMemcpy:
      return CopyOperation(params.memcpy.copyParams);
    case hipGraphNodeTypeMemset:
      return FillOperation(params.memset);
    case hipGraphNodeTypeHost:
      return HostOperation(params.host);
    case hipGraphNodeTypeGraph:
      return ChildGraphOperation(params.graph.graph);
    case hipGraphNodeTypeEmpty:
      return Operation();
    case hipGraphNodeTypeWaitEvent:
      return EventOperation(params.type, params.eventWait.event);
    case hipGraphNodeTypeEventRecord:
      return EventOperation(params.type, params.eventRecord.event);
    case hipGraphNodeTypeMemAlloc:
      return GraphAllocOperation(params.alloc);
    case hipGraphNodeTypeMemFree:
      return FreeOperation(params.free.dptr);
    default:
      FailUnimplemented(Format("a graph node of type %d", params.type));
  }
}

}  // namespace

// HIP has three functions for each way to describe an operation: one adds a node, one changes a node, and one
// changes the node's copy in an executable graph. They end with the same parameters, here the last arguments.
#define RULES_HIP_NODE_FUNCTIONS(add, set, set_in_exec, operation, ...)                             \
  hipError_t add(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count, \
                 __VA_ARGS__) {                                                                     \
    return Api([&] { Add({node, graph, after, count}, operation); });                               \
  }                                                                                                 \
  hipError_t set(hipGraphNode_t node, __VA_ARGS__) {                                                \
    return Api([&] { Replace(GetNode(node), operation); });                                         \
  }                                                                                                 \
  hipError_t set_in_exec(hipGraphExec_t exec, hipGraphNode_t node, __VA_ARGS__) {                   \
    return Api([&] { Replace(GetExecNode(exec, node), operation); });                               \
  }

RULES_HIP_NODE_FUNCTIONS(hipGraphAddKernelNode, hipGraphKernelNodeSetParams, hipGraphExecKernelNodeSetParams,
                         KernelOperation(Deref(params)), const hipKernelNodeParams* params)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams,
                         FillOperation(Deref(params)), const hipMemsetParams* params)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams,
                         HostOperation(Deref(params)), const hipHostNodeParams* params)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                         hipGraphExecMemcpyNodeSetParams1D, CopyOperation(LinearCopy(to, from, bytes, kind)),
                         void* to, const void* from, size_t bytes, hipMemcpyKind kind)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
                         hipGraphExecMemcpyNodeSetParamsToSymbol,
                         CopyOperation(CopyToSymbol(symbol, from, bytes, offset, kind)), const void* symbol,
                         const void* from, size_t bytes, size_t offset, hipMemcpyKind kind)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
                         hipGraphExecMemcpyNodeSetParamsFromSymbol,
                         CopyOperation(CopyFromSymbol(to, symbol, bytes, offset, kind)), void* to,
                         const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
                         hipGraphExecEventRecordNodeSetEvent,
                         EventOperation(hipGraphNodeTypeEventRecord, event), hipEvent_t event)

RULES_HIP_NODE_FUNCTIONS(hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
                         hipGraphExecEventWaitNodeSetEvent, EventOperation(hipGraphNodeTypeWaitEvent, event),
                         hipEvent_t event)

#undef RULES_HIP_NODE_FUNCTIONS

hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                           hipGraphNodeParams* params) {
  return Api([&] {
    const Operation operation = AnyOperation(Deref(params));
    Add({node, graph, after, count}, operation);
    if (params->type == hipGraphNodeTypeMemAlloc) params->alloc.dptr = operation.params.alloc.dptr;
  });
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* params) {
  return Api([&] { Replace(GetNode(node), AnyOperation(Deref(params))); });
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t exec, hipGraphNode_t node, hipGraphNodeParams* params) {
  return Api([&] { Replace(GetExecNode(exec, node), AnyOperation(Deref(params))); });
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                 size_t count, const hipMemcpy3DParms* params) {
  return Api([&] { Add({node, graph, after, count}, CopyOperation(Deref(params))); });
}

hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* params) {
  return Api([&] { Replace(GetNode(node), CopyOperation(Deref(params))); });
}

hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t exec, hipGraphNode_t node,
                                           hipMemcpy3DParms* params) {
  return Api([&] { Replace(GetExecNode(exec, node), CopyOperation(Deref(params))); });
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                size_t count) {
  return Api([&] { Add({node, graph, after, count}, Operation()); });
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     size_t count, hipGraph_t child) {
  return Api([&] { Add({node, graph, after, count}, ChildGraphOperation(child)); });
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t exec, hipGraphNode_t node, hipGraph_t child) {
  return Api([&] { Replace(GetExecNode(exec, node), ChildGraphOperation(child)); });
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   size_t count, hipMemAllocNodeParams* params) {
  return Api([&] {
    const Operation operation = GraphAllocOperation(Deref(params));
    Add({node, graph, after, count}, operation);
    params->dptr = operation.params.alloc.dptr;
  });
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                  size_t count, void* pointer) {
  return Api([&] { Add({node, graph, after, count}, FreeOperation(pointer)); });
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* params) {
  return Api([&] { Deref(params) = ParamsOf(node, hipGraphNodeTypeKernel).kernel; });
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms* params) {
  return Api([&] { Deref(params) = ParamsOf(node, hipGraphNodeTypeMemcpy).memcpy.copyParams; });
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams* params) {
  return Api([&] { Deref(params) = ParamsOf(node, hipGraphNodeTypeMemset).memset; });
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams* params) {
  return Api([&] { Deref(params) = ParamsOf(node, hipGraphNodeTypeHost).host; });
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t* child) {
  return Api([&] { Deref(child) = ParamsOf(node, hipGraphNodeTypeGraph).graph.graph; });
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return Api([&] { Deref(event) = ParamsOf(node, hipGraphNodeTypeEventRecord).eventRecord.event; });
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return Api([&] { Deref(event) = ParamsOf(node, hipGraphNodeTypeWaitEvent).eventWait.event; });
}

hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams* params) {
  return Api([&] { Deref(params) = ParamsOf(node, hipGraphNodeTypeMemAlloc).alloc; });
}

hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void* pointer) {
  return Api(
      [&] { Deref(static_cast<void**>(pointer)) = ParamsOf(node, hipGraphNodeTypeMemFree).free.dptr; });
}

// The other attributes tune caches and scheduling, and change no result.
hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          const hipKernelNodeAttrValue* value) {
  return Api([&] {
    Operation& operation = OperationOf(GetNode(node), hipGraphNodeTypeKernel);
    Require(value != nullptr);
    if (attribute == hipKernelNodeAttributeCooperative) operation.cooperative = value->cooperative != 0;
  });
}
