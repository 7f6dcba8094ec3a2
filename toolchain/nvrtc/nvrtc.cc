// NVRTC's functions. The driver does the compiling, from the program's runfiles; toolchain/driver/rtc has the
// protocol.
#include <nvrtc.h>
#include <rules_hip/config.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

struct _nvrtcProgram {
  void Add(const char* kind, const char* first, const char* second = "") {
    for (const char* field : {kind, first, second}) request.append(field).push_back('\0');
  }

  std::string request;
  std::map<std::string, std::string> lowered_names;  // By the expression.
  bool compiled = false;
  std::string log, module;
};

namespace {

constexpr int kArchs[] = {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90};

// The folder that compiler.bzl fills, or "".
std::string FindCompiler() {
  char program[4096] = {};
  const bool has_name = readlink("/proc/self/exe", program, sizeof program - 1) > 0;
  const std::string beside = std::string(program) + ".runfiles";
  for (const char* runfiles : std::initializer_list<const char*>{
           getenv("RUNFILES_DIR"), getenv("TEST_SRCDIR"), has_name ? beside.c_str() : nullptr}) {
    if (runfiles == nullptr) continue;
    const std::string folder = runfiles + std::string("/rules_hip_nvrtc");
    if (access(folder.c_str(), F_OK) == 0) return folder;
  }
  return "";
}

class MemoryFile {
 public:
  ~MemoryFile() { close(descriptor); }
  std::string Path() const { return "/proc/self/fd/" + std::to_string(descriptor); }

  const int descriptor = memfd_create("rules_hip NVRTC", MFD_CLOEXEC);
};

// Returns the driver's answer, or "" after saying why there is none.
std::string AskDriver(const std::string& request, std::string& problem) {
  const std::string folder = FindCompiler();
  if (folder.empty()) {
    problem =
        "the compiler is in the program's runfiles, and they were not found. Keep PROGRAM.runfiles beside "
        "it, or set RUNFILES_DIR";
    return "";
  }
  const MemoryFile input, output;
  std::ofstream(input.Path(), std::ios::binary) << request;
  const std::string driver = folder + "/driver";
  const char* arguments[] = {driver.c_str(), "nvrtc", "-o",           "-",           "-unit",
                             "nvrtc",        "-root", folder.c_str(), "recipe.json", nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input.descriptor, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output.descriptor, STDOUT_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, arguments[0], &files, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&files);
  // A program that ignores SIGCHLD gets no status, but still waits.
  int status = 0;
  if (error == 0) TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  problem = driver + " failed" + (error != 0 ? std::string(": ") + std::strerror(error) : "");
  std::ifstream answer(output.Path(), std::ios::binary);
  return status == 0 ? std::string(std::istreambuf_iterator<char>(answer), {}) : "";
}

nvrtcResult GetSize(nvrtcProgram program, std::string _nvrtcProgram::* part, size_t* size) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (size == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  *size = (program->*part).size() + 1;
  return NVRTC_SUCCESS;
}

nvrtcResult Get(nvrtcProgram program, std::string _nvrtcProgram::* part, char* out) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (out == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  std::memcpy(out, (program->*part).c_str(), (program->*part).size() + 1);
  return NVRTC_SUCCESS;
}

bool AreAllGiven(int count, const char* const* texts) {
  return count == 0 ||
         (count > 0 && texts != nullptr && std::find(texts, texts + count, nullptr) == texts + count);
}

}  // namespace

const char* nvrtcGetErrorString(nvrtcResult result) {
  static constexpr const char* kNames[] = {"NVRTC_SUCCESS",
                                           "NVRTC_ERROR_OUT_OF_MEMORY",
                                           "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                           "NVRTC_ERROR_INVALID_INPUT",
                                           "NVRTC_ERROR_INVALID_PROGRAM",
                                           "NVRTC_ERROR_INVALID_OPTION",
                                           "NVRTC_ERROR_COMPILATION",
                                           "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                           "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                           "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                           "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                           "NVRTC_ERROR_INTERNAL_ERROR"};
  return static_cast<size_t>(result) < sizeof kNames / sizeof *kNames ? kNames[result]
                                                                      : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  if (major == nullptr || minor == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  *major = RULES_HIP_CUDA_VERSION / 1000;
  *minor = RULES_HIP_CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) {
  if (count == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  *count = sizeof kArchs / sizeof *kArchs;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int* archs) {
  if (archs == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  std::memcpy(archs, kArchs, sizeof kArchs);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int header_count,
                               const char* const* headers, const char* const* header_names) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (source == nullptr || !AreAllGiven(header_count, headers) || !AreAllGiven(header_count, header_names)) {
    return NVRTC_ERROR_INVALID_INPUT;
  }
  *program = new _nvrtcProgram;
  (*program)->Add("file", name != nullptr ? name : "", source);
  for (int i = 0; i < header_count; ++i) (*program)->Add("file", header_names[i], headers[i]);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  if (program == nullptr || *program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  delete *program;
  *program = nullptr;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (expression == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  if (program->compiled) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  program->lowered_names[expression];
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char* const* options) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!AreAllGiven(option_count, options)) return NVRTC_ERROR_INVALID_INPUT;
  _nvrtcProgram whole = *program;
  for (int i = 0; i < option_count; ++i) whole.Add("option", options[i]);
  for (const auto& entry : program->lowered_names) whole.Add("expression", entry.first.c_str());
  std::string problem;
  const std::string answer = AskDriver(whole.request, problem);
  if (answer.empty()) {
    program->log = "nvrtc: error: " + problem + ".\n";
    std::fputs(program->log.c_str(), stderr);
    return NVRTC_ERROR_BUILTIN_OPERATION_FAILURE;
  }
  size_t place = 0;
  const auto next = [&] {
    const std::string field = answer.c_str() + place;
    place = std::min(place + field.size() + 1, answer.size());
    return field;
  };
  const auto status = static_cast<nvrtcResult>(std::stoi(next()));
  program->log = next();
  program->compiled = status == NVRTC_SUCCESS;
  for (auto& entry : program->lowered_names) entry.second = next();
  program->module = program->compiled ? answer.substr(place) : "";
  return status;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name) {
  if (program == nullptr) return NVRTC_ERROR_INVALID_PROGRAM;
  if (expression == nullptr || name == nullptr) return NVRTC_ERROR_INVALID_INPUT;
  if (!program->compiled) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  const auto found = program->lowered_names.find(expression);
  if (found == program->lowered_names.end()) return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  *name = found->second.c_str();
  return NVRTC_SUCCESS;
}

#define RULES_HIP_PART(Name, part)                                       \
  nvrtcResult nvrtcGet##Name##Size(nvrtcProgram program, size_t* size) { \
    return GetSize(program, &_nvrtcProgram::part, size);                 \
  }                                                                      \
  nvrtcResult nvrtcGet##Name(nvrtcProgram program, char* out) {          \
    return Get(program, &_nvrtcProgram::part, out);                      \
  }
RULES_HIP_PART(ProgramLog, log)
RULES_HIP_PART(PTX, module)
RULES_HIP_PART(CUBIN, module)
