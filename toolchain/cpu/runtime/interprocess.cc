#include "toolchain/cpu/runtime/interprocess.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <set>
#include <string>

#include "toolchain/cpu/memory/sanitizer.h"
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/event.h"

namespace rules_hip::cpu {
namespace {

// What the opaque handles hold. Another process of the same user opens the owner's file through /proc.
struct Share {
  pid_t owner;
  int file;
  uintptr_t address;
  size_t size;
};

// One sparse file holds each shared page at the offset that is its address, so neighbours can share one.
struct Exports {
  Exports() { Require(ftruncate(file, off_t{1} << 47) == 0, hipErrorOutOfMemory); }

  const int file = memfd_create("rules_hip shared memory", MFD_CLOEXEC);
  std::set<uintptr_t> pages;
};

// Moves the pages into the file, where they stay. Nothing may be writing to them.
Share Export(void* start, size_t size) {
  Exports& exports = Global<Exports>();
  const auto address = reinterpret_cast<uintptr_t>(start);
  for (uintptr_t first = address / kPage * kPage, end = first; first < address + size; first = end += kPage) {
    while (end < address + size && exports.pages.insert(end).second) end += kPage;
    if (end == first) continue;
    void* pages = reinterpret_cast<void*>(first);
    for (uintptr_t done = first; done < end;) {
      const ssize_t written = pwrite(exports.file, reinterpret_cast<void*>(done), end - done, done);
      Require(written > 0, hipErrorOutOfMemory);
      done += written;
    }
    Require(mmap(pages, end - first, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, exports.file, first) !=
                MAP_FAILED,
            hipErrorOutOfMemory);
  }
  return {getpid(), exports.file, address, size};
}

// Returns the address here, which keeps the pages mapped.
std::shared_ptr<void> Import(const Share& share) {
  if (share.owner == getpid()) Fail(hipErrorInvalidContext, "a process cannot open its own handle");
  const int file = open(Format("/proc/%d/fd/%d", share.owner, share.file).c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) Fail(hipErrorInvalidValue, "cannot open a handle: it is none, or its process has ended");
  const size_t lead = share.address % kPage;
  void* pages =
      mmap(nullptr, lead + share.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, share.address - lead);
  close(file);
  Require(pages != MAP_FAILED);
  return {OwnPages(pages, lead + share.size), static_cast<char*>(pages) + lead};
}

template <typename Handle>
void Pack(Handle* handle, const Share& share) {
  static_assert(sizeof share <= sizeof *handle);
  std::memcpy(&(Deref(handle) = {}), &share, sizeof share);
}

template <typename Handle>
Share Unpack(const Handle& handle) {
  Share share;
  std::memcpy(&share, &handle, sizeof share);
  return share;
}

Share ExportAllocation(void* pointer) {
  if (IsSanitized()) FailUnimplemented("sharing memory between processes under AddressSanitizer");
  for (int device = 0; device < DeviceCount(); ++device) WaitForDevice(device);
  const Allocation* allocation = FindAllocation(pointer);
  Require(allocation != nullptr && allocation->kind == Region::kDevice);
  const DeviceAccess access;
  return Export(allocation->base, allocation->size);
}

void* ImportAllocation(const Share& share) {
  const auto memory = Import(share);
  return Hold(AdoptMapped(memory.get(), share.size, memory));
}

struct Counts {
  std::atomic<uint64_t> recorded, reached;
};

}  // namespace

struct SharedEvent {
  Counts& counts() const { return *static_cast<Counts*>(memory.get()); }

  std::shared_ptr<void> memory;
  Share share;
  uint64_t known = 0;  // The latest record that this process has a task for.
};

// Its page is never unmapped, since other processes may go on using the event.
std::shared_ptr<SharedEvent> NewSharedEvent() {
  void* page = mmap(nullptr, kPage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  Require(page != MAP_FAILED, hipErrorOutOfMemory);
  return std::make_shared<SharedEvent>(SharedEvent{{page, [](void*) {}}, Export(page, sizeof(Counts))});
}

Task SharedRecord(const std::shared_ptr<SharedEvent>& event) {
  Task task;
  task.runs_after_fault = true;
  task.run = [event, number = event->known = ++event->counts().recorded](const Task&) {
    std::atomic<uint64_t>& reached = event->counts().reached;
    for (uint64_t seen = reached; seen < number && !reached.compare_exchange_weak(seen, number);) {
    }
    return hipSuccess;
  };
  return task;
}

std::shared_ptr<Task> FollowOthers(const std::shared_ptr<SharedEvent>& event) {
  const uint64_t number = event->counts().recorded;
  if (std::exchange(event->known, number) == number) return nullptr;
  static uint64_t next_sequence = UINT64_MAX;  // No stream has these.
  Task task;
  task.sequence = {next_sequence--, CurrentDevice().id, Sequence::kNonBlocking};
  task.ready = [event, number] { return event->counts().reached >= number; };
  return Enqueue(std::move(task));
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, void* pointer) {
  return Api([&] { Pack(handle, ExportAllocation(pointer)); });
}

hipError_t hipIpcOpenMemHandle(void** pointer, hipIpcMemHandle_t handle, unsigned flags) {
  return Api([&] {
    Require(pointer != nullptr && flags == hipIpcMemLazyEnablePeerAccess);
    *pointer = ImportAllocation(Unpack(handle));
  });
}

hipError_t hipIpcCloseMemHandle(void* pointer) { return hipFree(pointer); }

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* handle, hipEvent_t event) {
  return Api([&] { Pack(handle, Deref(GetEvent(event).shared.get()).share); });
}

hipError_t hipIpcOpenEventHandle(hipEvent_t* event, hipIpcEventHandle_t handle) {
  return Api([&] {
    const Share share = Unpack(handle);
    const auto opened = std::make_shared<Event>();
    opened->flags = hipEventInterprocess | hipEventDisableTiming;
    opened->shared = std::make_shared<SharedEvent>(SharedEvent{Import(share), share});
    Deref(event) = Global<Events>().Add(opened);
  });
}

// Each pointer's own data says where it is, so a pool's handle has nothing to carry.
hipError_t hipMemPoolExportToShareableHandle(void* out, hipMemPool_t pool, hipMemAllocationHandleType type,
                                             unsigned flags) {
  return Api([&] {
    Require(pool != nullptr && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
    Deref(static_cast<int*>(out)) = dup(Global<Exports>().file);
  });
}

hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t* pool, void*, hipMemAllocationHandleType type,
                                               unsigned flags) {
  if (type != hipMemHandleTypePosixFileDescriptor || flags != 0) return Record(hipErrorInvalidValue);
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  const hipError_t status = hipGetDevice(&properties.location.id);
  return status != hipSuccess ? status : hipMemPoolCreate(pool, &properties);
}

hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* data, void* pointer) {
  return Api([&] { Pack(data, ExportAllocation(pointer)); });
}

hipError_t hipMemPoolImportPointer(void** pointer, hipMemPool_t pool, hipMemPoolPtrExportData* data) {
  return Api([&] {
    Require(pointer != nullptr && pool != nullptr);
    *pointer = ImportAllocation(Unpack(Deref(data)));
  });
}
