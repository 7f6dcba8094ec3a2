// NCCL over all the devices, up to 4: from one thread, from a thread for each, and from a process for each.
#include <nccl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kCount = 3;

__global__ void number(int* items, int first) { items[threadIdx.x] = first + threadIdx.x; }

// The input of rank r is 100 r, 100 r + 1 and so on.
struct Rank {
  Rank(ncclComm_t comm, int rank, int ranks)
      : comm(comm), rank(rank), ranks(ranks), in(kCount * ranks), out(kCount * ranks) {
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaDeviceSynchronize());
  }

  int Input(int of, int i) const { return 100 * of + i; }
  int Sum(int i) const { return 50 * ranks * (ranks - 1) + ranks * i; }

  ncclComm_t comm;
  int rank, ranks;
  cudaStream_t stream;
  Array<int> in, out;
};

struct Case {
  std::function<void(Rank&)> call;
  // What element i of the output must be. It starts as -1.
  std::function<int(const Rank&, int i)> want;
};

const Case kCases[] = {
    {[](Rank& r) { OK(ncclAllReduce(r.in, r.out, kCount, ncclInt, ncclSum, r.comm, r.stream)); },
     [](const Rank& r, int i) { return i < kCount ? r.Sum(i) : -1; }},
    {[](Rank& r) { OK(ncclAllReduce(r.in, r.out, 1, ncclInt, ncclAvg, r.comm, r.stream)); },
     [](const Rank& r, int i) { return i == 0 ? r.Sum(0) / r.ranks : -1; }},
    {[](Rank& r) { OK(ncclReduce(r.in, r.out, kCount, ncclInt, ncclMax, 0, r.comm, r.stream)); },
     [](const Rank& r, int i) { return r.rank == 0 && i < kCount ? r.Input(r.ranks - 1, i) : -1; }},
    {[](Rank& r) { OK(ncclBroadcast(r.in, r.out, kCount, ncclInt, r.ranks - 1, r.comm, r.stream)); },
     [](const Rank& r, int i) { return i < kCount ? r.Input(r.ranks - 1, i) : -1; }},
    {[](Rank& r) { OK(ncclAllGather(r.in, r.out, kCount, ncclInt, r.comm, r.stream)); },
     [](const Rank& r, int i) { return r.Input(i / kCount, i % kCount); }},
    {[](Rank& r) { OK(ncclReduceScatter(r.in, r.out, kCount, ncclInt, ncclSum, r.comm, r.stream)); },
     [](const Rank& r, int i) { return i < kCount ? r.Sum(r.rank * kCount + i) : -1; }},
    {[](Rank& r) { OK(ncclAllReduce(r.in, r.out, 0, ncclInt, ncclSum, r.comm, r.stream)); },
     [](const Rank&, int) { return -1; }},
    {[](Rank& r) {
       for (int peer = 0; peer < r.ranks; ++peer) {
         OK(ncclRecv(r.out + peer * kCount, kCount, ncclInt, peer, r.comm, r.stream));
         OK(ncclSend(r.in + peer * kCount, kCount, ncclInt, peer, r.comm, r.stream));
       }
     },
     [](const Rank& r, int i) { return r.Input(i / kCount, r.rank * kCount + i % kCount); }},
    {[](Rank& r) {
       int factor = 2;
       ncclRedOp_t op;
       OK(ncclRedOpCreatePreMulSum(&op, &factor, ncclInt, ncclScalarHostImmediate, r.comm));
       OK(ncclAllReduce(r.in, r.out, kCount, ncclInt, op, r.comm, r.stream));
       OK(ncclRedOpDestroy(op, r.comm));
     },
     [](const Rank& r, int i) { return i < kCount ? 2 * r.Sum(i) : -1; }},
};

// Runs every case on the ranks that this thread drives, and returns how many results were wrong.
int drive(const std::vector<ncclComm_t>& comms) {
  std::vector<std::unique_ptr<Rank>> ranks;
  for (ncclComm_t comm : comms) {
    int rank, count, device;
    OK(ncclCommUserRank(comm, &rank));
    OK(ncclCommCount(comm, &count));
    OK(ncclCommCuDevice(comm, &device));
    OK(cudaSetDevice(device));
    ranks.push_back(std::make_unique<Rank>(comm, rank, count));
  }
  const auto each = [&](const std::function<void(Rank&)>& body) {
    for (auto& r : ranks) {
      int device;
      OK(ncclCommCuDevice(r->comm, &device));
      OK(cudaSetDevice(device));
      body(*r);
    }
  };
  int wrong = 0;
  for (const Case& test : kCases) {
    // Only the stream orders these before the call.
    each([](Rank& r) {
      number<<<1, kCount * r.ranks, 0, r.stream>>>(r.in, 100 * r.rank);
      OK(cudaMemsetAsync(r.out, -1, kCount * r.ranks * sizeof(int), r.stream));
    });
    OK(ncclGroupStart());
    each(test.call);
    OK(ncclGroupEnd());
    each([&](Rank& r) {
      const Ints got = r.out.read();
      for (int i = 0; i < kCount * r.ranks; ++i) {
        if (got[i] == test.want(r, i)) continue;
        std::printf("case %d, rank %d: element %d is %d\n", int(&test - kCases), r.rank, i, got[i]);
        ++wrong;
      }
    });
  }
  for (ncclComm_t comm : comms) OK(ncclCommDestroy(comm));
  return wrong;
}

// A rank with a thread or a process to itself: the cases, 16-bit floats in a graph, and a split.
int be_rank(ncclUniqueId id, int ranks, int rank) {
  ncclComm_t comm, half;
  OK(cudaSetDevice(rank));
  OK(ncclCommInitRank(&comm, ranks, id, rank));
  OK(ncclCommSplit(comm, rank % 2, -rank, &half, nullptr));
  int reversed;
  OK(ncclCommUserRank(half, &reversed));
  int wrong = reversed != (ranks - 1 - rank) / 2;

  Array<__nv_bfloat16> values{__float2bfloat16(0.5f)};
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  OK(cudaDeviceSynchronize());
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  OK(ncclAllReduce(values, values, 1, ncclBfloat16, ncclSum, comm, stream));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  for (int i = 0; i < 2; ++i) OK(cudaGraphLaunch(runnable, stream));
  wrong += !near(values.read(), {0.5 * ranks * ranks});
  OK(cudaGraphExecDestroy(runnable));
  OK(cudaGraphDestroy(graph));
  return wrong + drive({half}) + drive({comm});
}

void in_processes(int ranks, char* program) {
  ncclUniqueId id;
  OK(ncclGetUniqueId(&id));
  std::vector<pid_t> children;
  for (int rank = 0; rank < ranks; ++rank) {
    int ends[2];
    OK(pipe(ends));
    EXPECT(write(ends[1], &id, sizeof id) == sizeof id);
    const std::string arguments[] = {std::to_string(ends[0]), std::to_string(ranks), std::to_string(rank)};
    children.push_back(fork());
    if (children.back() != 0) continue;
    execl(program, program, arguments[0].c_str(), arguments[1].c_str(), arguments[2].c_str(), nullptr);
    _exit(1);
  }
  for (const pid_t child : children) {
    int status = -1;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
  }
}

int main(int argc, char** argv) {
  ncclUniqueId id;
  if (argc == 4) {
    return read(std::stoi(argv[1]), &id, sizeof id) != sizeof id ||
           be_rank(id, std::stoi(argv[2]), std::stoi(argv[3]));
  }
  int ranks;
  OK(cudaGetDeviceCount(&ranks));
  ranks = std::min(ranks, 4);
  std::printf("%d ranks\n", ranks);

  std::vector<ncclComm_t> comms(ranks);
  OK(ncclCommInitAll(comms.data(), ranks, nullptr));
  EXPECT(ncclBroadcast(nullptr, nullptr, 0, ncclInt, ranks, comms[0], nullptr) == ncclInvalidArgument);
  EXPECT(ncclGroupEnd() == ncclInvalidUsage);
  EXPECT(drive(comms) == 0);

  OK(ncclGetUniqueId(&id));
  Ints wrong(ranks, -1);
  std::vector<std::thread> threads;
  for (int rank = 0; rank < ranks; ++rank)
    threads.emplace_back([&, rank] { wrong[rank] = be_rank(id, ranks, rank); });
  for (std::thread& thread : threads) thread.join();
  EXPECT(wrong == Ints(ranks));

  in_processes(ranks, argv[0]);
  return finish();
}
