#include <functional>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

namespace {

// Appends a decimal digit, so that the result spells the order of the launches.
__global__ void Digit(int* number, int digit) { *number = *number * 10 + digit; }

struct DigitParams : cudaKernelNodeParams {
  DigitParams(int* number, int digit) : cudaKernelNodeParams{}, number(number), digit(digit) {
    func = reinterpret_cast<void*>(Digit);
    gridDim = blockDim = dim3(1);
    kernelParams = arguments;
  }

  int* number;
  int digit;
  void* arguments[2] = {&number, &digit};
};

cudaGraphNode_t AddDigit(cudaGraph_t graph, std::vector<cudaGraphNode_t> after, int* number, int digit) {
  const DigitParams params(number, digit);
  cudaGraphNode_t node = nullptr;
  OK(cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &params));
  return node;
}

cudaGraph_t Capture(cudaStream_t stream, const std::function<void()>& work,
                    cudaError_t wanted = cudaSuccess) {
  cudaGraph_t graph = nullptr;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  FAILS(cudaStreamEndCapture(stream, &graph), wanted);
  return graph;
}

class Executable {
 public:
  // Takes the graph, which an executable graph must not depend on.
  explicit Executable(cudaGraph_t graph, bool keep = false) {
    OK(cudaGraphInstantiateWithFlags(&exec_, graph, 0));
    if (!keep) OK(cudaGraphDestroy(graph));
  }
  ~Executable() { OK(cudaGraphExecDestroy(exec_)); }

  operator cudaGraphExec_t() const { return exec_; }

  int Run(const Buffer<int>& number) const {
    OK(cudaMemset(number.get(), 0, sizeof(int)));
    OK(cudaGraphLaunch(exec_, nullptr));
    return number.Read()[0];
  }

 private:
  cudaGraphExec_t exec_ = nullptr;
};

}  // namespace

TEST(EdgesDecideTheOrder) {
  Buffer<int> number(1);
  cudaGraph_t graph, child;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphCreate(&child, 0));
  AddDigit(child, {AddDigit(child, {}, number.get(), 2)}, number.get(), 3);
  cudaGraphNode_t last = AddDigit(graph, {}, number.get(), 4);
  cudaGraphNode_t first = AddDigit(graph, {}, number.get(), 1);
  cudaGraphNode_t middle;
  OK(cudaGraphAddChildGraphNode(&middle, graph, &first, 1, child));
  OK(cudaGraphDestroy(child));
  OK(cudaGraphAddDependencies(graph, &middle, &last, 1));

  cudaGraphNode_t roots[2];
  size_t count = 2;
  OK(cudaGraphGetRootNodes(graph, roots, &count));
  EXPECT(count == 1 && roots[0] == first);
  OK(cudaGraphGetEdges(graph, nullptr, nullptr, &count));
  EXPECT_EQ(count, 2);

  cudaGraph_t clone;
  OK(cudaGraphClone(&clone, graph));
  cudaGraphExec_t cyclic;
  OK(cudaGraphAddDependencies(graph, &last, &first, 1));
  FAILS(cudaGraphInstantiateWithFlags(&cyclic, graph, 0), cudaErrorInvalidValue);
  OK(cudaGraphDestroy(graph));
  EXPECT_EQ(Executable(clone).Run(number), 1234);
}

TEST(AnExecutableGraphIsChangedApartFromItsSource) {
  Buffer<int> number(1);
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  cudaGraphNode_t first = AddDigit(graph, {}, number.get(), 1);
  cudaGraphNode_t second = AddDigit(graph, {first}, number.get(), 2);
  Executable exec(graph, /*keep=*/true);
  const DigitParams seven(number.get(), 7), nine(number.get(), 9);
  OK(cudaGraphKernelNodeSetParams(first, &seven));
  OK(cudaGraphExecKernelNodeSetParams(exec, second, &nine));
  EXPECT_EQ(exec.Run(number), 19);

  cudaGraphExecUpdateResultInfo update;
  OK(cudaGraphExecUpdate(exec, graph, &update));
  EXPECT_EQ(exec.Run(number), 72);
  OK(cudaGraphNodeSetEnabled(exec, second, 0));
  EXPECT_EQ(exec.Run(number), 7);
  AddDigit(graph, {second}, number.get(), 3);
  FAILS(cudaGraphExecUpdate(exec, graph, &update), cudaErrorGraphExecUpdateFailure);
  EXPECT_EQ(update.result, cudaGraphExecUpdateErrorTopologyChanged);
  OK(cudaGraphDestroy(graph));
}

TEST(ACaptureForksAndJoinsAndRunsNothing) {
  Buffer<int> number(1);
  OwnStream origin, side;
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  int calls = 0;
  Executable exec(Capture(origin, [&] {
    Digit<<<1, 1, 0, origin>>>(number.get(), 1);
    OK(cudaEventRecord(event, origin));
    OK(cudaStreamWaitEvent(side, event, 0));
    Digit<<<1, 1, 0, side>>>(number.get(), 2);
    OK(cudaLaunchHostFunc(origin, [](void* count) { ++*static_cast<int*>(count); }, &calls));
    OK(cudaEventRecord(event, side));
    OK(cudaStreamWaitEvent(origin, event, 0));
    Digit<<<1, 1, 0, origin>>>(number.get(), 3);
  }));
  EXPECT_EQ(number.Read()[0], 0);
  EXPECT_EQ(exec.Run(number), 123);
  EXPECT_EQ(exec.Run(number), 123);
  EXPECT_EQ(calls, 2);

  Capture(
      origin,
      [&] {
        OK(cudaEventRecord(event, origin));
        OK(cudaStreamWaitEvent(side, event, 0));
        Digit<<<1, 1, 0, side>>>(number.get(), 2);
      },
      cudaErrorStreamCaptureUnjoined);
  OK(cudaEventDestroy(event));
}

TEST(WhatAGraphCannotHoldSpoilsTheCapture) {
  OwnStream stream;
  Buffer<int> number(1);
  void* pointer = nullptr;
  const auto spoils = [&](cudaError_t error, const std::function<cudaError_t()>& call) {
    EXPECT(Capture(stream, [&] { FAILS(call(), error); }, cudaErrorStreamCaptureInvalidated) == nullptr);
  };
  spoils(cudaErrorStreamCaptureUnsupported, [&] { return cudaStreamSynchronize(stream); });
  spoils(cudaErrorStreamCaptureUnsupported, [&] { return cudaMalloc(&pointer, 4); });
  spoils(cudaErrorStreamCaptureUnsupported, [&] { return cudaDeviceSynchronize(); });
  spoils(cudaErrorStreamCaptureImplicit, [&] { return cudaMemsetAsync(number.get(), 0, 4, nullptr); });
  FAILS(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal), cudaErrorStreamCaptureUnsupported);
}

TEST(GraphsAllocateAndFree) {
  Buffer<int> number(1);
  OwnStream stream;
  int* scratch = nullptr;
  const auto compute = [&] {
    OK(cudaMallocAsync(&scratch, sizeof(int), stream));
    OK(cudaMemsetAsync(scratch, 0, sizeof(int), stream));
    Digit<<<1, 1, 0, stream>>>(scratch, 8);
    OK(cudaMemcpyAsync(number.get(), scratch, sizeof(int), cudaMemcpyDeviceToDevice, stream));
  };
  Executable balanced(Capture(stream, [&] {
    compute();
    OK(cudaFreeAsync(scratch, stream));
  }));
  EXPECT_EQ(balanced.Run(number), 8);
  EXPECT_EQ(balanced.Run(number), 8);

  Executable leaves_it(Capture(stream, compute));
  EXPECT_EQ(leaves_it.Run(number), 8);
  FAILS(cudaGraphLaunch(leaves_it, nullptr), cudaErrorInvalidValue);
  OK(cudaFree(scratch));
  EXPECT_EQ(leaves_it.Run(number), 8);
  OK(cudaFree(scratch));
}
