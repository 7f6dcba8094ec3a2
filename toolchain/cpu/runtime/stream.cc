#include "toolchain/cpu/runtime/stream.h"

#include <map>
#include <utility>

#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {
namespace {

struct Streams {
  std::map<hipStream_t, std::unique_ptr<Stream>> created;
  std::unique_ptr<Stream> legacy[kMaxDevices];
  std::vector<std::unique_ptr<Stream>> per_thread;
  uint64_t next_id = 1;
};

thread_local Stream* per_thread_streams[kMaxDevices];
thread_local hipStream_t default_stream = hipStreamLegacy;

std::unique_ptr<Stream> NewStream(Sequence::Kind kind) {
  auto stream = std::make_unique<Stream>();
  stream->sequence = {Global<Streams>().next_id++, CurrentDevice().id, kind};
  return stream;
}

}  // namespace

PerThreadDefaultStream::PerThreadDefaultStream() { default_stream = hipStreamPerThread; }

PerThreadDefaultStream::~PerThreadDefaultStream() { default_stream = hipStreamLegacy; }

Stream& GetStream(hipStream_t handle) {
  Streams& streams = Global<Streams>();
  const int device = CurrentDevice().id;
  if (handle == nullptr) handle = default_stream;
  if (handle == hipStreamLegacy) {
    if (!streams.legacy[device]) streams.legacy[device] = NewStream(Sequence::kLegacy);
    return *streams.legacy[device];
  }
  if (handle == hipStreamPerThread) {
    Stream*& own = per_thread_streams[device];
    if (own == nullptr) own = streams.per_thread.emplace_back(NewStream(Sequence::kBlocking)).get();
    return *own;
  }
  if (streams.created.count(handle) == 0) {
    Fail(hipErrorInvalidHandle, "stream %p was destroyed, or never created", static_cast<void*>(handle));
  }
  return *handle;
}

Stream& CreateStream(Sequence::Kind kind) {
  auto stream = NewStream(kind);
  Stream* handle = stream.get();
  return *(Global<Streams>().created[handle] = std::move(stream));
}

void DestroyStream(Stream& stream) { Global<Streams>().created.erase(&stream); }

std::vector<Stream*> CreatedStreams(int device) {
  std::vector<Stream*> streams;
  for (const auto& [handle, stream] : Global<Streams>().created) {
    if (stream->sequence.device == device) streams.push_back(handle);
  }
  return streams;
}

}  // namespace rules_hip::cpu
