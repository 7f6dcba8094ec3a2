// Executable graphs. Each is a private clone, which a launch feeds to the stream node by node.
#include <utility>

#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/graph.h"
#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/submit.h"

struct hipGraphExec {
  std::shared_ptr<ihipGraph> graph;
  unsigned long long flags;
};

namespace rules_hip::cpu {
namespace {

using Execs = Handles<hipGraphExec, hipErrorInvalidValue>;

hipGraphExec& GetExec(hipGraphExec_t handle) { return *Global<Execs>().Get(handle); }

// An allocation node's memory must have been freed before the node runs again.
void PrepareAllocations(const hipGraphExec& exec) {
  for (const auto& node : exec.graph->nodes) {
    if (node->operation.type() != hipGraphNodeTypeMemAlloc) continue;
    auto& allocation = *static_cast<Allocation*>(node->operation.storage.get());
    if (!allocation.held) continue;
    if ((exec.flags & hipGraphInstantiateFlagAutoFreeOnLaunch) == 0) {
      Fail(hipErrorInvalidValue, "the graph is launched again before its allocation %p was freed",
           static_cast<void*>(allocation.base));
    }
    Release(allocation);
  }
}

// Pairs the nodes of two graphs by the order in which they were added. Sets `culprit` on a mismatch.
hipGraphExecUpdateResult Compare(const Graph& old_graph, const Graph& new_graph, Node*& culprit) {
  if (old_graph.nodes.size() != new_graph.nodes.size()) return hipGraphExecUpdateErrorTopologyChanged;
  std::map<const Node*, const Node*> old_of;
  for (size_t i = 0; i < new_graph.nodes.size(); ++i) {
    old_of[new_graph.nodes[i].get()] = old_graph.nodes[i].get();
  }
  for (const auto& node : new_graph.nodes) {
    culprit = node.get();
    const Node& old = *old_of[culprit];
    if (old.operation.type() != node->operation.type()) return hipGraphExecUpdateErrorNodeTypeChanged;
    if (!std::equal(old.after.begin(), old.after.end(), node->after.begin(), node->after.end(),
                    [&](const Node* a, const Node* b) { return a == old_of[b]; })) {
      return hipGraphExecUpdateErrorTopologyChanged;
    }
  }
  culprit = nullptr;
  return hipGraphExecUpdateSuccess;
}

}  // namespace

Node& GetExecNode(hipGraphExec_t exec, hipGraphNode_t node) {
  return FindCopy(*GetExec(exec).graph, GetNode(node));
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* exec, hipGraph_t graph, unsigned long long flags) {
  return Api([&] {
    Require(exec != nullptr);
    if ((flags & hipGraphInstantiateFlagDeviceLaunch) != 0)
      FailUnimplemented("launching a graph from a kernel");
    InDependencyOrder(GetGraph(graph));  // Rejects a cycle.
    *exec = Global<Execs>().Add(std::make_shared<hipGraphExec>(hipGraphExec{Clone(*graph), flags}));
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* exec, hipGraph_t graph, hipGraphNode_t* culprit, char* log,
                               size_t log_size) {
  SetIfWanted(culprit, nullptr);
  if (log_size > 0) SetIfWanted(log, '\0');
  return hipGraphInstantiateWithFlags(exec, graph, 0);
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t* exec, hipGraph_t graph,
                                         hipGraphInstantiateParams* params) {
  if (params == nullptr) return Record(hipErrorInvalidValue);
  const hipError_t status = hipGraphInstantiateWithFlags(exec, graph, params->flags);
  params->errNode_out = nullptr;
  params->result_out = status == hipSuccess ? hipGraphInstantiateSuccess : hipGraphInstantiateError;
  return status;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t exec) {
  return Api([&] { Global<Execs>().Remove(exec); });
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t exec, unsigned long long* flags) {
  return Api([&] { Deref(flags) = GetExec(exec).flags; });
}

hipError_t hipGraphLaunch(hipGraphExec_t handle, hipStream_t stream_handle) {
  return Work("launch of a graph", [&] {
    WaitForRoom();
    const hipGraphExec& exec = GetExec(handle);
    Stream& stream = GetStream(stream_handle);
    if (stream.capture) return Submit(stream, ChildGraphOperation(exec.graph.get()));
    PrepareAllocations(exec);
    SubmitGraph(stream, *exec.graph);
  });
}

// The graph is already where it will run.
hipError_t hipGraphUpload(hipGraphExec_t exec, hipStream_t stream) {
  return Api([&] {
    GetExec(exec);
    GetStream(stream);
  });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t exec, hipGraph_t handle, hipGraphNode_t* culprit,
                              hipGraphExecUpdateResult* result) {
  return Api([&] {
    Graph& current = *GetExec(exec).graph;
    Node* mismatch = nullptr;
    Deref(result) = Compare(current, GetGraph(handle), mismatch);
    SetIfWanted(culprit, mismatch);
    Require(*result == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure);
    const auto update = Clone(*handle);
    for (size_t i = 0; i < current.nodes.size(); ++i)
      current.nodes[i]->operation = update->nodes[i]->operation;
    current.user_objects = update->user_objects;
  });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t exec, hipGraphNode_t node, unsigned enabled) {
  return Api([&] {
    Node& copy = GetExecNode(exec, node);
    Require(copy.operation.type() <= hipGraphNodeTypeMemset);  // Kernels, copies and fills.
    copy.enabled = enabled != 0;
  });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t exec, hipGraphNode_t node, unsigned* enabled) {
  return Api([&] { Deref(enabled) = GetExecNode(exec, node).enabled; });
}
