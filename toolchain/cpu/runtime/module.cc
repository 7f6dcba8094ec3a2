#include "toolchain/cpu/runtime/module.h"

#include <cstring>
#include <list>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/queue.h"
#include "toolchain/cpu/runtime/variables.h"

namespace rules_hip::cpu {
namespace {

// What clang passes to __hipRegisterFatBinary.
struct FatBinaryWrapper {
  uint32_t magic;
  uint32_t version;
  const void* binary;
};

// One host object's registration. Nothing is removed when it ends, because static destructors that run later
// may still launch its kernels.
struct Registration {
  const Module* module = nullptr;  // Null if the object holds code for a GPU.
  std::unordered_map<std::string_view, const Kernel*> kernels;
  bool ended = false;
};

struct RegisteredFunction {
  const Registration* owner;
  Function* function;
};

struct RegisteredVariable {
  const Module* module = nullptr;
  uint32_t index = 0;
  std::shared_ptr<Allocation> managed;  // All devices share a __managed__ one.
};

struct Registry {
  std::list<Registration> registrations;
  std::map<const void*, RegisteredFunction> functions;
  std::map<const void*, RegisteredVariable> variables;
};

const Variable* FindVariable(const Registration& registration, std::string_view name) {
  const Module* module = registration.module;
  for (uint32_t i = 0; module != nullptr && i < module->variable_count; ++i) {
    if (module->variables[i].name == name) return &module->variables[i];
  }
  return nullptr;
}

}  // namespace

Function& GetFunction(const void* handle) {
  const auto& functions = Global<Registry>().functions;
  const auto found = functions.find(handle);
  Require(found != functions.end(), hipErrorInvalidDeviceFunction);
  if (found->second.function == nullptr) {
    Fail(hipErrorNoBinaryForGpu,
         "a kernel has no code for the CPU device; build it from source with rules_hip");
  }
  return *found->second.function;
}

// It is never deleted, since a graph may still name it.
Function& AddFunction(const Function& function) {
  auto* added = new Function(function);
  Global<Registry>().functions[added] = {nullptr, added};
  return *added;
}

void RemoveFunction(const Function& function) { Global<Registry>().functions.erase(&function); }

Allocation& GetVariable(const void* symbol) {
  auto& variables = Global<Registry>().variables;
  const auto found = variables.find(symbol);
  Require(found != variables.end(), hipErrorInvalidSymbol);
  const auto& [module, index, managed] = found->second;
  return managed ? *managed : *VariablesOn(CurrentDevice().id, *module)->copies[index];
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

// The calls that clang emits in each host object's constructor. No header declares them.
extern "C" {

Registration* __hipRegisterFatBinary(const FatBinaryWrapper* wrapper) {
  const std::lock_guard lock(RuntimeMutex());
  Registration* registration = &Global<Registry>().registrations.emplace_back();
  const auto* module = static_cast<const Module*>(wrapper->binary);
  if (module == nullptr || module->magic != kModuleMagic) return registration;
  registration->module = module;
  IntroduceVariables(*module);
  for (uint32_t i = 0; i < module->kernel_count; ++i) {
    registration->kernels[module->kernels[i].name] = &module->kernels[i];
  }
  return registration;
}

void __hipUnregisterFatBinary(Registration* registration) {
  const std::lock_guard lock(RuntimeMutex());
  DrainQueue();
  registration->ended = true;
}

void __hipRegisterFunction(Registration* registration, const void* host, char*, const char* name, unsigned,
                           void*, void*, void*, void*, int*) {
  const std::lock_guard lock(RuntimeMutex());
  auto& functions = Global<Registry>().functions;
  // Each object that instantiates a template registers it.
  RegisteredFunction& entry = functions[host];
  if (entry.function != nullptr && !entry.owner->ended) return;
  const auto kernel = registration->kernels.find(name);
  entry = {registration, nullptr};
  if (kernel == registration->kernels.end()) return;
  entry.function = new Function{registration->module, kernel->second};
  functions[entry.function] = entry;
}

void __hipRegisterVar(Registration* registration, void* host, char*, const char* name, int, size_t, int,
                      int) {
  const std::lock_guard lock(RuntimeMutex());
  const Variable* variable = FindVariable(*registration, name);
  if (variable == nullptr) return;
  const Module* module = registration->module;
  Global<Registry>().variables[host] = {module, static_cast<uint32_t>(variable - module->variables), nullptr};
}

// Host and device code both reach a managed variable through a pointer, which the runtime sets.
void __hipRegisterManagedVar(Registration* registration, void** host_pointer, void* initial, const char* name,
                             size_t size, unsigned /*alignment*/) {
  const std::lock_guard lock(RuntimeMutex());
  auto& variables = Global<Registry>().variables;
  if (*host_pointer == nullptr) {
    const auto memory = Allocate(Region::kManaged, size, 0);
    *host_pointer = std::memcpy(memory->base, initial, size);
    memory->region->name = name;
    variables[host_pointer].managed = variables[memory->base].managed = memory;
  }
  if (const Variable* variable = FindVariable(*registration, name)) {
    *static_cast<void**>(variable->initial) = *host_pointer;
  }
}

// Programs that declare these must start; the calls that would use them say that they are not implemented.
void __hipRegisterTexture(Registration*, void*, char*, char*, int, int, int) {}
void __hipRegisterSurface(Registration*, void*, char*, char*, int, int) {}

}  // extern "C"

hipError_t hipGetSymbolAddress(void** address, const void* symbol) {
  return Api([&] { Deref(address) = GetVariable(symbol).base; });
}

hipError_t hipGetSymbolSize(size_t* size, const void* symbol) {
  return Api([&] { Deref(size) = GetVariable(symbol).size; });
}

hipError_t hipGetFuncBySymbol(hipFunction_t* function, const void* kernel) {
  return Api([&] { Deref(function) = &GetFunction(kernel); });
}

const char* hipKernelNameRefByPtr(const void* kernel, hipStream_t /*stream*/) {
  const char* name = nullptr;
  return Api([&] { name = GetFunction(kernel).kernel->name; }) == hipSuccess ? name : nullptr;
}

const char* hipKernelNameRef(const hipFunction_t function) {
  return hipKernelNameRefByPtr(function, nullptr);
}
