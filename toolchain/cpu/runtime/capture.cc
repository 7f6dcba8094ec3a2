#include "toolchain/cpu/runtime/capture.h"

#include <pthread.h>

#include <algorithm>
#include <set>
#include <utility>

#include "toolchain/cpu/runtime/graph.h"

namespace rules_hip::cpu {

struct Capture {
  unsigned long long id;
  hipStreamCaptureMode mode;
  pthread_t thread;
  std::shared_ptr<Graph> graph;
  bool graph_is_users;           // It was there before the capture, and stays if the capture fails.
  std::vector<Stream*> streams;  // The first is where the capture began.
  bool invalidated;
};

namespace {

struct Captures {
  std::vector<Capture*> active;
  unsigned long long next_id = 1;
};

thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

bool BeganOnThisThread(const Capture& capture) { return pthread_equal(capture.thread, pthread_self()) != 0; }

Capture& ValidCapture(const Stream& stream) {
  Require(stream.capture != nullptr, hipErrorIllegalState);
  Require(!stream.capture->invalidated, hipErrorStreamCaptureInvalidated);
  return *stream.capture;
}

void AddToTail(Stream& stream, const std::vector<hipGraphNode_t>& nodes) {
  for (hipGraphNode_t node : nodes) {
    if (!Contains(stream.capture_tail, node)) stream.capture_tail.push_back(node);
  }
}

void Begin(hipStream_t handle, hipStreamCaptureMode mode, std::shared_ptr<Graph> users_graph,
           std::vector<hipGraphNode_t> tail) {
  Stream& stream = GetStream(handle);
  Require(mode <= hipStreamCaptureModeRelaxed);
  Require(stream.sequence.kind != Sequence::kLegacy, hipErrorStreamCaptureUnsupported);
  Require(stream.capture == nullptr, hipErrorIllegalState);
  Captures& captures = Global<Captures>();
  const bool is_users = users_graph != nullptr;
  auto graph = is_users ? std::move(users_graph) : NewGraph();
  stream.capture = std::make_shared<Capture>(
      Capture{captures.next_id++, mode, pthread_self(), std::move(graph), is_users, {&stream}, false});
  stream.capture_tail = std::move(tail);
  captures.active.push_back(stream.capture.get());
}

// Whether the first stream has waited for all that the others captured.
bool IsJoined(const Capture& capture) {
  std::set<hipGraphNode_t> awaited;
  std::vector<hipGraphNode_t> todo = capture.streams.front()->capture_tail;
  while (!todo.empty()) {
    const hipGraphNode_t node = todo.back();
    todo.pop_back();
    if (awaited.insert(node).second) todo.insert(todo.end(), node->after.begin(), node->after.end());
  }
  for (const Stream* stream : capture.streams) {
    for (hipGraphNode_t node : stream->capture_tail) {
      if (awaited.count(node) == 0) return false;
    }
  }
  return true;
}

void Finish(std::shared_ptr<Capture> capture) {
  for (Stream* stream : capture->streams) {
    stream->capture = nullptr;
    stream->capture_tail.clear();
  }
  Erase(Global<Captures>().active, capture.get());
}

}  // namespace

void AddToCapture(Stream& stream, const Operation& operation) {
  stream.capture_tail = {&AddNode(*ValidCapture(stream).graph, operation, stream.capture_tail)};
}

void JoinCapture(Stream& stream, const std::shared_ptr<Capture>& capture,
                 const std::vector<hipGraphNode_t>& nodes) {
  if (stream.sequence.kind == Sequence::kLegacy) Invalidate(*capture, hipErrorStreamCaptureImplicit);
  if (stream.capture == nullptr) {
    stream.capture = capture;
    capture->streams.push_back(&stream);
  } else if (stream.capture != capture) {
    Invalidate(*stream.capture, hipErrorStreamCaptureMerge);
  }
  AddToTail(stream, nodes);
}

void LeaveCapture(Stream& stream) {
  if (stream.capture == nullptr) return;
  if (stream.capture->streams.front() == &stream) return Finish(stream.capture);
  Erase(stream.capture->streams, &stream);
}

void Invalidate(Capture& capture, hipError_t error) {
  capture.invalidated = true;
  Fail(error);
}

void ForbidCapturing(const Stream& stream) {
  if (stream.capture) Invalidate(*stream.capture, hipErrorStreamCaptureUnsupported);
  if (stream.sequence.kind != Sequence::kLegacy) return;
  for (Capture* capture : Global<Captures>().active) {
    for (const Stream* other : capture->streams) {
      if (other->sequence.kind == Sequence::kBlocking && other->sequence.device == stream.sequence.device) {
        Invalidate(*capture, hipErrorStreamCaptureImplicit);
      }
    }
  }
}

void ForbidDuringCapture() {
  if (thread_mode == hipStreamCaptureModeRelaxed) return;
  for (Capture* capture : Global<Captures>().active) {
    const bool forbids = BeganOnThisThread(*capture) ? capture->mode != hipStreamCaptureModeRelaxed
                                                     : capture->mode == hipStreamCaptureModeGlobal &&
                                                           thread_mode == hipStreamCaptureModeGlobal;
    if (forbids) Invalidate(*capture, hipErrorStreamCaptureUnsupported);
  }
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return Api([&] { Begin(stream, mode, nullptr, {}); });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph, const hipGraphNode_t* after,
                                        const hipGraphEdgeData* edge_data, size_t count,
                                        hipStreamCaptureMode mode) {
  return Api([&] {
    if (edge_data != nullptr) FailUnimplemented("data on a graph's edges");
    Begin(stream, mode, GetGraph(graph).shared_from_this(), NodesOf(GetGraph(graph), after, count));
  });
}

hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t* graph) {
  return Api([&] {
    SetIfWanted(graph, nullptr);
    Stream& stream = GetStream(handle);
    const std::shared_ptr<Capture> capture = stream.capture;
    Require(capture != nullptr, hipErrorIllegalState);
    Require(capture->streams.front() == &stream, hipErrorStreamCaptureUnmatched);
    Require(capture->mode == hipStreamCaptureModeRelaxed || BeganOnThisThread(*capture),
            hipErrorStreamCaptureWrongThread);
    const bool joined = IsJoined(*capture);
    Finish(capture);
    Require(!capture->invalidated, hipErrorStreamCaptureInvalidated);
    Require(joined, hipErrorStreamCaptureUnjoined);
    if (capture->graph_is_users) return SetIfWanted(graph, capture->graph.get());
    Require(graph != nullptr);
    *graph = GiveToUser(capture->graph);
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t handle, hipStreamCaptureStatus* status,
                                      unsigned long long* id, hipGraph_t* graph, const hipGraphNode_t** tail,
                                      size_t* tail_count) {
  return Api([&] {
    const Stream& stream = GetStream(handle);
    Deref(status) = hipStreamCaptureStatusNone;
    if (stream.capture == nullptr) return;
    *status = stream.capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    SetIfWanted(id, stream.capture->id);
    SetIfWanted(graph, stream.capture->graph.get());
    SetIfWanted(tail, stream.capture_tail.data());
    SetIfWanted(tail_count, stream.capture_tail.size());
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status,
                                   unsigned long long* id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, nullptr, nullptr, nullptr);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo(stream, status, nullptr);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t handle, hipGraphNode_t* nodes, size_t count,
                                              unsigned flags) {
  return Api([&] {
    Stream& stream = GetStream(handle);
    Require(flags <= hipStreamSetCaptureDependencies);
    const auto checked = NodesOf(*ValidCapture(stream).graph, nodes, count);
    if (flags == hipStreamSetCaptureDependencies) stream.capture_tail.clear();
    AddToTail(stream, checked);
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return Api([&] {
    Require(Deref(mode) <= hipStreamCaptureModeRelaxed);
    std::swap(*mode, thread_mode);
  });
}
