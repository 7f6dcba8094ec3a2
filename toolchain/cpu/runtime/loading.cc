// Modules that a program loads as it runs. For this device, one is a shared library with a Module in it.
#include <dlfcn.h>
#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <string_view>

#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/module.h"
#include "toolchain/cpu/runtime/queue.h"
#include "toolchain/cpu/runtime/variables.h"

using namespace rules_hip::cpu;

struct ihipModule_t {
  const Module* module;
  std::map<std::string_view, Function*> functions;
  std::map<std::string_view, std::shared_ptr<Allocation>> managed;
};

namespace {

using Modules = Handles<ihipModule_t, hipErrorNotFound>;

// The driver's cpu-module command defines it.
constexpr char kModuleSymbol[] = "rules_hip_cpu_module";

[[noreturn]] void Refuse(const char* why) {
  Fail(hipErrorInvalidImage,
       "cannot load a module: %s. Build it with hip_module or NVRTC, under the same flags as the program, "
       "and keep all of its bytes",
       why);
}

// The caller gives no size, but the linker puts the section headers last.
size_t SizeOfImage(const char* image) {
  // Byte by byte, so that a short text is not overrun.
  if (std::strncmp(image, ELFMAG, SELFMAG) != 0) Refuse("it is PTX, or other code for a GPU");
  Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof header);
  if (header.e_machine != EM_X86_64 || header.e_type != ET_DYN || header.e_shentsize != sizeof(Elf64_Shdr)) {
    Refuse("it is code for a GPU");
  }
  return header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
}

// The loader knows a library by its path, and so would take a second with the same descriptor for the first.
std::string FreshPathOf(int file) {
  static uint64_t count = 0;
  std::string path = "/proc/" + std::to_string(getpid()) + "/fd/";
  for (uint64_t bits = count++; bits != 0; bits /= 2) path += bits % 2 ? "./" : "/";
  return path + std::to_string(file);
}

// The library stays, since graphs and reports may refer to it after it is unloaded.
const Module& Open(const char* image) {
  const size_t size = SizeOfImage(image);
  // Its kernels call this library, which a program may have opened for its own use only.
  if (Dl_info own; dladdr(kModuleSymbol, &own) != 0)
    dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  const int file = memfd_create("rules_hip module", MFD_CLOEXEC);
  const bool written = write(file, image, size) == static_cast<ssize_t>(size);
  void* library = written ? dlopen(FreshPathOf(file).c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
  close(file);
  if (library == nullptr) Refuse(written ? dlerror() : "it is cut short");
  const auto* module = static_cast<const Module*>(dlsym(library, kModuleSymbol));
  if (module == nullptr || module->magic != kModuleMagic) Refuse("it is not a module for the CPU device");
  return *module;
}

const Variable* Find(const Module& module, std::string_view name) {
  const Variable* end = module.variables + module.variable_count;
  const Variable* found =
      std::find_if(module.variables, end, [&](const Variable& v) { return v.name == name; });
  return found == end ? nullptr : found;
}

hipModule_t Load(const void* image) {
  const Module& module = Open(&Deref(static_cast<const char*>(image)));
  const auto loaded = std::make_shared<ihipModule_t>(ihipModule_t{&module, {}, {}});
  IntroduceVariables(module);
  for (const Kernel* kernel = module.kernels; kernel != module.kernels + module.kernel_count; ++kernel) {
    loaded->functions[kernel->name] = &AddFunction({&module, kernel});
  }
  // Clang makes a pointer of a __managed__ variable, and keeps its initial value under another name.
  for (const Variable* pointer = module.variables; pointer != module.variables + module.variable_count;
       ++pointer) {
    const Variable* value = Find(module, pointer->name + std::string(".managed"));
    if (value == nullptr) continue;
    const auto memory = loaded->managed[pointer->name] = Allocate(Region::kManaged, value->size, 0);
    *static_cast<void**>(pointer->initial) = std::memcpy(memory->base, value->initial, value->size);
  }
  return Global<Modules>().Add(loaded);
}

}  // namespace

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  return Api([&] { Deref(module) = Load(image); });
}

// The options are for a compiler of PTX. Its logs are left empty.
hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned count, hipJitOption* options,
                               void** values) {
  for (unsigned i = 0; i < count; ++i) {
    const bool is_log = options[i] == hipJitOptionInfoLogBuffer || options[i] == hipJitOptionErrorLogBuffer;
    if (is_log && values[i] != nullptr) *static_cast<char*>(values[i]) = '\0';
  }
  return hipModuleLoadData(module, image);
}

extern "C" hipError_t hipModuleLoadFatBinary(hipModule_t* module, const void* image) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  return Api([&] {
    std::ifstream file(&Deref(path), std::ios::binary);
    if (!file) Fail(hipErrorFileNotFound, "cannot open the module %s. A test needs it in its `data`", path);
    std::string image(std::istreambuf_iterator<char>(file), {});
    const size_t size = image.size();
    image.append(sizeof(Elf64_Ehdr), '\0');
    if (SizeOfImage(image.data()) > size) Refuse("it is cut short");
    Deref(module) = Load(image.data());
  });
}

hipError_t hipModuleUnload(hipModule_t handle) {
  return Api([&] {
    const auto loaded = Global<Modules>().Get(handle);
    Global<Modules>().Remove(handle);
    for (const auto& [name, function] : loaded->functions) RemoveFunction(*function);
    WaitForDevice(CurrentDevice().id);
    ForgetVariables(*loaded->module);
  });
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t handle, const char* name) {
  return Api([&] {
    const auto& functions = Global<Modules>().Get(handle)->functions;
    const auto found = functions.find(&Deref(name));
    Require(found != functions.end(), hipErrorNotFound);
    Deref(function) = found->second;
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* size, hipModule_t handle, const char* name) {
  return Api([&] {
    const ihipModule_t& loaded = *Global<Modules>().Get(handle);
    const Module& module = *loaded.module;
    const Variable* variable = Find(module, &Deref(name));
    Require(variable != nullptr && variable->current != nullptr, hipErrorNotFound);
    const auto managed = loaded.managed.find(name);
    const Allocation& memory =
        managed != loaded.managed.end()
            ? *managed->second
            : *VariablesOn(CurrentDevice().id, module)->copies[variable - module.variables];
    SetIfWanted(address, memory.base);
    SetIfWanted(size, memory.size);
  });
}
