#include <chrono>
#include <string>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

namespace {

__global__ void Increment(int* counter) { atomicAdd(counter, 1); }

__global__ void WaitForHost(volatile int* flags) {
  while (flags[0] == 0) {
  }
  flags[1] = 1;
}

template <char kLetter>
void Append(void* text) {
  *static_cast<std::string*>(text) += kLetter;
}

}  // namespace

TEST(WorkIsPendingUntilItRuns) {
  OwnStream stream;
  int* pinned = nullptr;
  OK(cudaMallocHost(&pinned, sizeof(int)));
  *pinned = 0;
  Buffer<int> five(std::vector<int>{5});
  cudaEvent_t done;
  OK(cudaEventCreate(&done));
  Gate gate(stream);
  OK(cudaMemcpyAsync(pinned, five.get(), sizeof(int), cudaMemcpyDeviceToHost, stream));
  OK(cudaEventRecord(done, stream));
  EXPECT_EQ(cudaStreamQuery(stream), cudaErrorNotReady);
  EXPECT_EQ(cudaEventQuery(done), cudaErrorNotReady);
  OK(cudaGetLastError());
  EXPECT_EQ(*pinned, 0);
  gate.Open();
  OK(cudaEventQuery(done));
  EXPECT_EQ(*pinned, 5);
  OK(cudaEventDestroy(done));
  OK(cudaFreeHost(pinned));
}

TEST(TheDefaultStreamWaitsOnlyForBlockingStreams) {
  OwnStream blocking, non_blocking(cudaStreamNonBlocking);
  Gate first(non_blocking);
  OK(cudaStreamQuery(nullptr));
  first.Open();
  Gate second(blocking);
  EXPECT_EQ(cudaStreamQuery(nullptr), cudaErrorNotReady);
  OK(cudaStreamQuery(cudaStreamPerThread));
  second.Open();
}

TEST(AKernelCanWaitForTheHost) {
  volatile int* flags = nullptr;
  OK(cudaMallocHost(const_cast<int**>(&flags), 2 * sizeof(int)));
  flags[0] = flags[1] = 0;
  WaitForHost<<<1, 1>>>(flags);
  flags[0] = 1;
  OK(cudaDeviceSynchronize());
  EXPECT_EQ(flags[1], 1);
  OK(cudaFreeHost(const_cast<int*>(flags)));
}

TEST(EventsOrderStreamsAndCallbacksRunInOrder) {
  OwnStream first(cudaStreamNonBlocking), second(cudaStreamNonBlocking);
  cudaEvent_t event;
  OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  std::string order;
  Gate gate(first);
  OK(cudaLaunchHostFunc(first, Append<'a'>, &order));
  OK(cudaEventRecord(event, first));
  OK(cudaStreamWaitEvent(second, event, 0));
  OK(cudaEventDestroy(event));
  OK(cudaStreamAddCallback(
      second,
      [](cudaStream_t, cudaError_t status, void* text) { status ? Append<'!'>(text) : Append<'b'>(text); },
      &order, 0));
  gate.Open();
  OK(cudaStreamSynchronize(second));
  EXPECT(order == "ab");
}

TEST(EventsTimeTheWorkBetweenThem) {
  cudaEvent_t start, stop, untimed;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&stop));
  OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  float milliseconds = 0;
  FAILS(cudaEventElapsedTime(&milliseconds, start, stop), cudaErrorInvalidResourceHandle);
  OK(cudaEventRecord(start));
  OK(cudaLaunchHostFunc(
      nullptr, [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }, nullptr));
  OK(cudaEventRecord(untimed));
  OK(cudaEventRecord(stop));
  OK(cudaEventSynchronize(stop));
  OK(cudaEventElapsedTime(&milliseconds, start, stop));
  EXPECT(milliseconds >= 4.5f);
  FAILS(cudaEventElapsedTime(&milliseconds, start, untimed), cudaErrorInvalidResourceHandle);
  for (cudaEvent_t event : {start, stop, untimed}) OK(cudaEventDestroy(event));
}

TEST(ThreadsLaunchAtOnceAndWorkOutlivesItsStream) {
  constexpr int kThreads = 4, kLaunches = 3000;
  Buffer<int> counter(1);
  std::vector<std::thread> threads;
  for (int t = 0; t < kThreads; ++t) {
    threads.emplace_back([&] {
      OwnStream stream;
      for (int i = 0; i < kLaunches; ++i) Increment<<<1, 1, 0, stream>>>(counter.get());
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(counter.Read()[0], kThreads * kLaunches);
}
