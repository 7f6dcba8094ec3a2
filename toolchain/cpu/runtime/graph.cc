// The shape of graphs: nodes, edges, clones, and the user objects that graphs keep alive.
#include "toolchain/cpu/runtime/graph.h"

#include <cstdio>
#include <set>
#include <unordered_map>
#include <utility>

#include "toolchain/cpu/runtime/handles.h"

struct hipUserObject {
  hipUserObject(void* data, hipHostFn_t destroy) : data(data), destroy(destroy) {}
  ~hipUserObject() { destroy(data); }

  void* data;
  hipHostFn_t destroy;
  unsigned user_references = 0;
};

namespace rules_hip::cpu {
namespace {

// Captures and child nodes own graphs too, so not every valid graph is the user's to destroy.
struct Graphs {
  Handles<Graph, hipErrorInvalidValue> users;
  std::set<const void*> graphs;
  std::set<const void*> nodes;
  uint64_t next_node_id = 1;
};

using UserObjects = Handles<hipUserObject, hipErrorInvalidValue>;

// Returns a list as HIP does: its length if `out` is null, else as much as fits, padded with nulls.
void ReturnList(const std::vector<Node*>& list, hipGraphNode_t* out, size_t* count) {
  const size_t room = Deref(count);
  for (size_t i = 0; out != nullptr && i < room; ++i) out[i] = i < list.size() ? list[i] : nullptr;
  *count = out == nullptr ? list.size() : std::min(room, list.size());
}

template <typename Filter>
std::vector<Node*> Select(const Graph& graph, const Filter& filter) {
  std::vector<Node*> selected;
  for (const auto& node : graph.nodes) {
    if (filter(*node)) selected.push_back(node.get());
  }
  return selected;
}

hipError_t ChangeEdges(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count,
                       bool add) {
  return Api([&] {
    Require(count == 0 || (from != nullptr && to != nullptr));
    for (size_t i = 0; i < count; ++i) {
      Require(GetNode(from[i]).graph == graph && GetNode(to[i]).graph == graph && from[i] != to[i]);
      Require(Contains(to[i]->after, from[i]) != add);
      add ? to[i]->after.push_back(from[i]) : Erase(to[i]->after, from[i]);
    }
  });
}

void ReleaseUserReferences(hipUserObject_t handle, unsigned count) {
  hipUserObject& object = *Global<UserObjects>().Get(handle);
  Require(count > 0 && count <= object.user_references);
  object.user_references -= count;
  if (object.user_references == 0) Global<UserObjects>().Remove(handle);
}

}  // namespace

std::shared_ptr<Graph> NewGraph() { return std::make_shared<Graph>(); }

hipGraph_t GiveToUser(std::shared_ptr<Graph> graph) { return Global<Graphs>().users.Add(std::move(graph)); }

Graph& GetGraph(hipGraph_t handle) {
  Require(Global<Graphs>().graphs.count(handle) == 1);
  return *handle;
}

Node& GetNode(hipGraphNode_t handle) {
  Require(Global<Graphs>().nodes.count(handle) == 1);
  return *handle;
}

Node& FindCopy(const Graph& clone, const Node& original) {
  for (const auto& node : clone.nodes) {
    if (node->original_id == original.id) return *node;
  }
  Fail(hipErrorInvalidValue);
}

std::vector<Node*> NodesOf(const Graph& graph, const hipGraphNode_t* nodes, size_t count) {
  Require(count == 0 || nodes != nullptr);
  std::vector<Node*> checked;
  for (size_t i = 0; i < count; ++i) {
    Require(GetNode(nodes[i]).graph == &graph && !Contains(checked, nodes[i]));
    checked.push_back(nodes[i]);
  }
  return checked;
}

Node& AddNode(Graph& graph, const Operation& operation, const std::vector<Node*>& after) {
  Graphs& graphs = Global<Graphs>();
  graph.nodes.emplace_back(new Node{&graph, graphs.next_node_id++, 0, operation, after, true});
  graphs.nodes.insert(graph.nodes.back().get());
  return *graph.nodes.back();
}

Operation ChildGraphOperation(hipGraph_t graph) {
  Operation operation(hipGraphNodeTypeGraph);
  const auto child = Clone(GetGraph(graph));
  operation.params.graph.graph = child.get();
  operation.storage = child;
  return operation;
}

std::shared_ptr<Graph> Clone(const Graph& graph) {
  auto clone = NewGraph();
  clone->user_objects = graph.user_objects;
  std::unordered_map<const Node*, Node*> copies;
  for (const auto& node : graph.nodes) {
    const Operation& operation = node->operation;
    const bool is_child = operation.type() == hipGraphNodeTypeGraph;
    Node& copy = AddNode(*clone, is_child ? ChildGraphOperation(operation.params.graph.graph) : operation,
                         node->after);
    copy.original_id = node->id;
    copy.enabled = node->enabled;
    copies[node.get()] = &copy;
  }
  for (const auto& copy : clone->nodes) {
    for (Node*& earlier : copy->after) earlier = copies[earlier];
  }
  return clone;
}

std::vector<Node*> InDependencyOrder(const Graph& graph) {
  std::vector<Node*> order;
  std::unordered_map<const Node*, bool> placed;  // False while a node is on `path`.
  std::vector<std::pair<Node*, size_t>> path;    // A node, and how many of its edges have been followed.
  const auto visit = [&](Node* node) {
    const auto [entry, is_new] = placed.emplace(node, false);
    if (is_new) return path.push_back({node, 0});
    if (!entry->second) Fail(hipErrorInvalidValue, "the graph has a cycle");
  };
  // Newest first: nodes that lack an edge between them then do not happen to run in the order of writing.
  for (auto root = graph.nodes.rbegin(); root != graph.nodes.rend(); ++root) {
    visit(root->get());
    while (!path.empty()) {
      Node* node = path.back().first;
      const size_t edge = path.back().second++;
      if (edge < node->after.size()) {
        visit(node->after[node->after.size() - 1 - edge]);
      } else {
        placed[node] = true;
        order.push_back(node);
        path.pop_back();
      }
    }
  }
  return order;
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

ihipGraph::ihipGraph() { Global<Graphs>().graphs.insert(this); }

ihipGraph::~ihipGraph() {
  Global<Graphs>().graphs.erase(this);
  for (const auto& node : nodes) Global<Graphs>().nodes.erase(node.get());
}

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
  return Api([&] {
    Require(graph != nullptr && flags == 0);
    *graph = GiveToUser(NewGraph());
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return Api([&] { Global<Graphs>().users.Remove(graph); });
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
  return Api([&] {
    Require(clone != nullptr);
    *clone = GiveToUser(Clone(GetGraph(graph)));
  });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* copy, hipGraphNode_t original, hipGraph_t clone) {
  return Api([&] { Deref(copy) = &FindCopy(GetGraph(clone), GetNode(original)); });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t handle) {
  return Api([&] {
    auto& nodes = GetNode(handle).graph->nodes;
    for (const auto& node : nodes) Erase(node->after, handle);
    Global<Graphs>().nodes.erase(handle);
    nodes.erase(std::find_if(nodes.begin(), nodes.end(), [&](const auto& n) { return n.get() == handle; }));
  });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   size_t count) {
  return ChangeEdges(graph, from, to, count, /*add=*/true);
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      size_t count) {
  return ChangeEdges(graph, from, to, count, /*add=*/false);
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return Api([&] { ReturnList(Select(GetGraph(graph), [](Node&) { return true; }), nodes, count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return Api(
      [&] { ReturnList(Select(GetGraph(graph), [](Node& n) { return n.after.empty(); }), nodes, count); });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return Api([&] { ReturnList(GetNode(node).after, nodes, count); });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return Api([&] {
    ReturnList(Select(*GetNode(node).graph, [&](Node& n) { return Contains(n.after, node); }), nodes, count);
  });
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
  return Api([&] {
    Require((from == nullptr) == (to == nullptr));
    std::vector<Node*> sources;
    std::vector<Node*> targets;
    for (const auto& node : GetGraph(graph).nodes) {
      for (Node* earlier : node->after) {
        sources.push_back(earlier);
        targets.push_back(node.get());
      }
    }
    size_t room = Deref(count);
    ReturnList(sources, from, &room);
    ReturnList(targets, to, count);
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return Api([&] { Deref(type) = GetNode(node).operation.type(); });
}

hipError_t hipGraphDebugDotPrint(hipGraph_t handle, const char* path, unsigned /*flags*/) {
  // Indexed by hipGraphNodeType.
  static constexpr const char* kLabels[] = {"kernel", "memcpy", "memset", "host",      "graph", "empty",
                                            "wait",   "record", "signal", "semaphore", "alloc", "free"};
  return Api([&] {
    const Graph& graph = GetGraph(handle);
    std::FILE* file = std::fopen(&Deref(path), "w");
    Require(file != nullptr, hipErrorOperatingSystem);
    std::fputs("digraph {\n", file);
    for (const auto& node : graph.nodes) {
      const unsigned long long id = node->id;
      std::fprintf(file, "  n%llu [label=\"%s\"];\n", id, kLabels[node->operation.type()]);
      for (const Node* earlier : node->after) {
        std::fprintf(file, "  n%llu -> n%llu;\n", static_cast<unsigned long long>(earlier->id), id);
      }
    }
    std::fputs("}\n", file);
    Require(std::fclose(file) == 0, hipErrorOperatingSystem);
  });
}

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* data, hipHostFn_t destroy, unsigned references,
                               unsigned flags) {
  return Api([&] {
    Require(object != nullptr && destroy != nullptr && references > 0);
    Require(flags == hipUserObjectNoDestructorSync);
    *object = Global<UserObjects>().Add(std::make_shared<hipUserObject>(data, destroy));
    (*object)->user_references = references;
  });
}

hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned count) {
  return Api([&] { Global<UserObjects>().Get(object)->user_references += count; });
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned count) {
  return Api([&] { ReleaseUserReferences(object, count); });
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t handle, unsigned count,
                                    unsigned flags) {
  return Api([&] {
    auto& held = GetGraph(graph).user_objects;
    const auto object = Global<UserObjects>().Get(handle);
    if (flags == hipGraphUserObjectMove) ReleaseUserReferences(handle, count);
    for (unsigned i = 0; i < count; ++i) held.push_back(object);
  });
}

hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t handle, unsigned count) {
  return Api([&] {
    auto& held = GetGraph(graph).user_objects;
    for (unsigned i = 0; i < count; ++i) {
      const auto found =
          std::find_if(held.begin(), held.end(), [&](const auto& object) { return object.get() == handle; });
      Require(found != held.end());
      held.erase(found);
    }
  });
}
