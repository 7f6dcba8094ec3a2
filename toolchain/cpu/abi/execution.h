// What the engine and a kernel's code share. After a change to a header in this folder, write the compiler's
// side again with `go generate ./toolchain/cpu/abi/generate`.
//
// A kernel is cut at its *sites*, the places where a lane waits for others. Sites are numbered so that a wave
// which always resumes the lanes at its lowest site reconverges as the hardware does.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ABI_EXECUTION_H_
#define RULES_HIP_TOOLCHAIN_CPU_ABI_EXECUTION_H_

#include <stdint.h>

namespace rules_hip::cpu {

inline constexpr uint32_t kMaxWaveSize = 64;

enum Pointer : uint32_t { kBlock, kLocals, kArguments, kShared, kDynamicShared, kMatrices, kPointerCount };

// Each lane has this much at pointers[kMatrices], where a wave gathers the operands of a matrix instruction.
inline constexpr uint32_t kMatrixBytes = 192;

// Each of the last three is followed by its y and z.
enum Word : uint32_t {
  kThreadX,
  kLane,
  kThreadY,
  kThreadZ,
  kBlockId,
  kBlockDim = 7,
  kGridDim = 10,
  kWordCount = 13
};

// What a kernel may read. The thread and the lane are those of the first lane that is being run.
struct BlockState {
  void* pointers[kPointerCount];
  uint32_t words[kWordCount];
  uint32_t static_shared_bytes;
  uint64_t shared_extent;           // From pointers[kShared] to the end of dynamic shared memory.
  uint64_t* grid_arrivals;          // Null unless the launch is cooperative.
  uint64_t active;                  // The lanes that are being resumed together.
  uint64_t votes;                   // After a vote: those of them that offered something other than 0.
  uint32_t offers[kMaxWaveSize];    // After an exchange: what they offered, and 0 for the other lanes.
  uint32_t received[kMaxWaveSize];  // And for each, the offer of the lane that it asked for.
  alignas(8) uint8_t dispatch_packet[64];
  alignas(8) uint8_t implicit_arguments[256];
};

// What a kernel writes. The values that it keeps across sites follow.
struct WaveState {
  uint32_t next[kMaxWaveSize];  // The site at which each lane waits, or kFinished.
  uint32_t offered[kMaxWaveSize];
  uint32_t asked[kMaxWaveSize];
};

inline constexpr uint32_t kFinished = 0xffffffff;
inline constexpr uint32_t kUnknown = 0xfffffffe;

// The last two are kConverge under --config=check, where the program itself orders its lanes' accesses: those
// of the whole wave, or of each 32 lanes.
enum class SiteKind : uint32_t {
  kConverge,
  kExchange,
  kVote,
  kBarrier,
  kLoop,
  kSpin,
  kCall,
  kSync,
  kWarpSync
};

// Takes up to `count` lanes with consecutive x, each up to its next site, and returns how many.
using Resume = uint32_t (*)(const BlockState* block, WaveState* wave, uint32_t count);

struct Site {
  Resume resume;      // Null in a threaded kernel, but for its entry, which runs one whole thread.
  const char* place;  // "file:line"
  SiteKind kind;
  uint32_t next;        // Where all lanes go from here, or kUnknown. Only then do they write WaveState::next.
  uint32_t in_library;  // Whether the place is in a header of the SDK's, and so tells a user little.
};

struct SharedVariable {
  const char* name;  // Mangled.
  uint32_t offset;
  uint32_t size;
};

struct KernelCode {
  const Site* sites;
  const SharedVariable* shared;
  uint32_t entry;  // The site at which each lane starts.
  uint32_t shared_count;
  uint32_t shared_extent;
  uint32_t slot_bytes;    // Per wave, after its WaveState.
  uint32_t local_bytes;   // Per wave, at pointers[kLocals].
  uint8_t threaded;       // The kernel was not cut into regions: it calls rules_hip_cpu_wait at each site.
  uint8_t waits;          // It has sites besides its entry.
  uint8_t spins;          // It may wait for another block.
  uint8_t ignores_waves;  // Its entry can take a whole row of the block.
};

enum class StopReason : uint32_t { kUnsupported, kTrap };

}  // namespace rules_hip::cpu

// The engine's services to kernels.
#pragma GCC visibility push(default)
extern "C" {
void rules_hip_cpu_offer(uint32_t value);
void rules_hip_cpu_ask(uint32_t lane);
void rules_hip_cpu_wait(uint32_t site);
// These bracket a call of a function that has sites.
void rules_hip_cpu_enter(uint32_t site);
void rules_hip_cpu_leave();
// A loop that sees the same values on each trip is waiting for something.
void rules_hip_cpu_observe(uint64_t value);
void rules_hip_cpu_stop(rules_hip::cpu::StopReason reason, const char* text, const char* place);
void rules_hip_cpu_assert(const char* condition, const char* file, uint32_t line, const char* function,
                          uint32_t thread_x);
uint64_t rules_hip_cpu_print_begin(uint32_t to_stderr);
uint64_t rules_hip_cpu_print_string(uint64_t message, const char* text, uint32_t last);
uint64_t rules_hip_cpu_print_value(uint64_t message, uint64_t value, uint32_t last);
void* rules_hip_cpu_allocate(uint64_t size);
void rules_hip_cpu_free(void* memory);
// Returns a pointer that a kernel may use as it is, and for any other one that faults.
void* rules_hip_cpu_reach(void* pointer);
uint32_t rules_hip_cpu_is_private(const void* address);
uint64_t rules_hip_cpu_nanoseconds();
// 0 is to nearest, 1 up, 2 down and 3 toward zero.
void rules_hip_cpu_set_rounding(uint32_t mode);
}
#pragma GCC visibility pop

#endif  // RULES_HIP_TOOLCHAIN_CPU_ABI_EXECUTION_H_
