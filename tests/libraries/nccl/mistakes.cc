// Two ranks that disagree, which on GPUs would hang or go wrong in silence. The program checks no result.
#include <nccl.h>

#include <cstdlib>
#include <string>

int main() {
  const std::string mistake = std::getenv("MISTAKE");
  const int devices[] = {0, mistake == "one_device" ? 0 : 1};
  ncclComm_t comms[2];
  if (ncclCommInitAll(comms, 2, devices) != ncclSuccess) return 0;
  float* data[2];
  for (int rank = 0; rank < 2; ++rank) {
    (void)cudaSetDevice(rank);
    (void)cudaMalloc(&data[rank], 64);
  }
  if (mistake == "overrun") {
    // The first call ends in the allocation's padding.
    for (const size_t count : {64, 65}) {
      ncclGroupStart();
      for (int rank = 0; rank < 2; ++rank)
        ncclAllReduce(data[rank], data[rank], count, ncclFloat, ncclSum, comms[rank], nullptr);
      ncclGroupEnd();
    }
  } else if (mistake == "sends_first") {
    for (int rank = 0; rank < 2; ++rank) ncclSend(data[rank], 4, ncclFloat, 1 - rank, comms[rank], nullptr);
    for (int rank = 0; rank < 2; ++rank) ncclRecv(data[rank], 4, ncclFloat, 1 - rank, comms[rank], nullptr);
  } else if (mistake == "message_size") {
    ncclSend(data[0], 4, ncclFloat, 1, comms[0], nullptr);
    ncclRecv(data[1], 3, ncclFloat, 0, comms[1], nullptr);
  } else {
    ncclAllReduce(data[0], data[0], 4, ncclFloat, ncclSum, comms[0], nullptr);
  }
  if (mistake == "count") ncclAllReduce(data[1], data[1], 5, ncclFloat, ncclSum, comms[1], nullptr);
  if (mistake == "call") ncclBroadcast(data[1], data[1], 4, ncclFloat, 0, comms[1], nullptr);
  if (mistake == "gone") ncclCommDestroy(comms[1]);
  ncclCommDestroy(comms[0]);
}
