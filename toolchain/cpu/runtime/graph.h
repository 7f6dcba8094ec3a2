// Graphs of operations.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_GRAPH_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_GRAPH_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "toolchain/cpu/runtime/operation.h"

struct hipGraphNode {
  ihipGraph* graph;
  // A node's copy, in a clone or an executable graph, is found by the id of the node that it was made from.
  uint64_t id;
  uint64_t original_id;
  rules_hip::cpu::Operation operation;
  std::vector<hipGraphNode*> after;
  bool enabled;
};

struct ihipGraph : std::enable_shared_from_this<ihipGraph> {
  ihipGraph();
  ~ihipGraph();

  std::vector<std::unique_ptr<hipGraphNode>> nodes;
  // One entry for each reference that the graph holds.
  std::vector<std::shared_ptr<hipUserObject>> user_objects;
};

namespace rules_hip::cpu {

using Graph = ihipGraph;
using Node = hipGraphNode;

std::shared_ptr<Graph> NewGraph();
std::shared_ptr<Graph> Clone(const Graph& graph);

// Keeps `graph` until hipGraphDestroy.
hipGraph_t GiveToUser(std::shared_ptr<Graph> graph);

Graph& GetGraph(hipGraph_t handle);
Node& GetNode(hipGraphNode_t handle);
Node& FindCopy(const Graph& clone, const Node& original);

// The user's list of nodes, which must be distinct and belong to `graph`.
std::vector<Node*> NodesOf(const Graph& graph, const hipGraphNode_t* nodes, size_t count);

Node& AddNode(Graph& graph, const Operation& operation, const std::vector<Node*>& after);

// The nodes, each behind those that it depends on. Fails if there is a cycle.
std::vector<Node*> InDependencyOrder(const Graph& graph);

// The copy of `node` that `exec` runs.
Node& GetExecNode(hipGraphExec_t exec, hipGraphNode_t node);

template <typename T>
bool Contains(const std::vector<T>& list, const T& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

template <typename T>
void Erase(std::vector<T>& list, const T& value) {
  list.erase(std::remove(list.begin(), list.end(), value), list.end());
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_GRAPH_H_
