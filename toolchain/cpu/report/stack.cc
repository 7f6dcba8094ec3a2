#include "toolchain/cpu/report/stack.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <sstream>

#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

// Thrust's algorithms are some thirty calls deep.
constexpr int kMostFrames = 64;

const char* library_folders = "";

// The lines of a return address: its own, then the call of each function that it was inlined through.
using Lines = std::map<void*, std::vector<std::string>>;

std::vector<void*> Backtrace() {
  void* frames[kMostFrames];
  return std::vector<void*>(frames, frames + backtrace(frames, kMostFrames));
}

// The loaded file that holds an address, or null.
const link_map* FileAt(void* address) {
  thread_local struct {
    void* address;
    const link_map* file;
  } recent[256];  // dladdr searches the symbols too, which takes microseconds.
  auto& entry = recent[reinterpret_cast<uintptr_t>(address) % std::size(recent)];
  if (entry.address == address) return entry.file;
  Dl_info info;
  void* file = nullptr;
  entry = {address, dladdr1(address, &info, &file, RTLD_DL_LINKMAP) ? static_cast<link_map*>(file) : nullptr};
  return entry.file;
}

bool IsOurs(void* address) {
  const link_map* file = FileAt(address);
  return file != nullptr && std::strstr(file->l_name, "librules_hip_cpu_") != nullptr;
}

uintptr_t OffsetOfCall(void* return_address, const link_map& file) {
  return reinterpret_cast<uintptr_t>(return_address) - 1 - file.l_addr;
}

// The file goes by its descriptor, so that no path reaches the shell.
std::string RunAddr2line(const link_map& file, const std::vector<void*>& addresses) {
  const int descriptor = open(file.l_name[0] == '\0' ? "/proc/self/exe" : file.l_name, O_RDONLY);
  std::string command = Format("addr2line 2>/dev/null -afi -e /proc/self/fd/%d", descriptor), output;
  for (void* address : addresses) command += Format(" %#lx", OffsetOfCall(address, file));
  if (std::FILE* pipe = popen(command.c_str(), "r")) {
    for (int c; (c = std::fgetc(pipe)) != EOF;) output += static_cast<char>(c);
    pclose(pipe);
  }
  close(descriptor);
  return output;
}

// For each address addr2line prints it, and then pairs of a function and its "file:line (discriminator)".
void LookUp(const link_map& file, const std::vector<void*>& addresses, Lines& lines) {
  std::istringstream output(RunAddr2line(file, addresses));
  for (void* address : addresses) lines[address];
  size_t seen = 0;
  for (std::string function, place; std::getline(output, function);) {
    if (function.rfind("0x", 0) == 0) {
      ++seen;
      continue;
    }
    std::getline(output, place);
    place = place.substr(0, place.find(" (discriminator"));
    for (const std::string root : {"/proc/self/cwd/", "./", "./"}) {
      if (place.rfind(root, 0) == 0) place.erase(0, root.size());
    }
    const bool has_line = std::atoi(place.c_str() + place.rfind(':') + 1) > 0;
    // A launch goes through a stub, whose line is the kernel's.
    if (has_line && seen > 0 && function.find("__device_stub__") == std::string::npos) {
      lines[addresses.at(seen - 1)].push_back(place);
    }
  }
}

bool IsUsers(const std::string& place) {
  std::istringstream folders(library_folders);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (place.find(folder + "/") != std::string::npos) return false;
  }
  return place[0] != '/' && place.rfind("../", 0) != 0;
}

// Those of the old cublas.h return nothing, and keep the status for cublasGetError.
bool IsInWrapper(const std::string& place) {
  return place.find("toolchain/compat/") != std::string::npos &&
         place.find("cublas_legacy.h") == std::string::npos;
}

}  // namespace

Stack Stack::Here() {
  Stack stack;
  stack.frames_ = Backtrace();
  auto& frames = stack.frames_;
  // AddressSanitizer puts a frame of its own before ours.
  const auto ours = std::find_if(frames.begin(), frames.end(), IsOurs);
  frames.erase(frames.begin(), std::find_if_not(ours, frames.end(), IsOurs));
  return stack;
}

Stack Stack::Interrupted(void* instruction) {
  Stack stack;
  stack.frames_ = Backtrace();
  auto& frames = stack.frames_;
  frames.erase(frames.begin(), std::find(frames.begin(), frames.end(), instruction));
  frames.resize(std::max<size_t>(frames.size(), 1));
  frames[0] = static_cast<char*>(instruction) + 1;
  return stack;
}

std::string Stack::Place() const {
  const std::lock_guard lock(MutexOf<Lines>());
  Lines& lines = Global<Lines>();
  std::map<const link_map*, std::vector<void*>> unknown;
  std::vector<void*> frames;
  for (void* frame : frames_) {
    const link_map* file = FileAt(frame);
    if (file == nullptr || IsOurs(frame) || std::strstr(file->l_name, "/libc.so") != nullptr) continue;
    frames.push_back(frame);
    if (lines.count(frame) == 0) unknown[file].push_back(frame);
  }
  for (const auto& [file, addresses] : unknown) LookUp(*file, addresses, lines);
  std::string innermost;
  for (void* frame : frames) {
    for (const std::string& place : lines[frame]) {
      if (IsUsers(place)) return place;
      if (innermost.empty()) innermost = place;
    }
  }
  if (!innermost.empty()) return innermost;
  if (frames.empty()) return "an unknown line";
  return Format("offset %#lx (its line needs addr2line, and --strip=never)",
                OffsetOfCall(frames[0], *FileAt(frames[0])));
}

std::vector<void*> Stack::FramesOutsideWrappers() const {
  Place();  // Looks the lines up.
  const std::lock_guard lock(MutexOf<Lines>());
  const auto is_wrapper = [](void* frame) {
    const std::vector<std::string>& places = Global<Lines>()[frame];
    return !places.empty() && IsInWrapper(places.back());
  };
  return {std::find_if_not(frames_.begin(), frames_.end(), is_wrapper), frames_.end()};
}

void SetLibraryFolders(const char* folders) { library_folders = strdup(folders); }

}  // namespace rules_hip::cpu
