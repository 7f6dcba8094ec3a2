#include "toolchain/cpu/runtime/variables.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "toolchain/cpu/runtime/device.h"

namespace rules_hip::cpu {
namespace {

struct Loaded {
  std::map<const Module*, std::shared_ptr<const Variables>> on[kMaxDevices];
};

// An initial value may hold the address of another variable, whose copy it must then lead to.
void Relocate(const Variables& variables) {
  std::map<uintptr_t, const Allocation*> by_initial;
  for (size_t i = 0; i < variables.copies.size(); ++i) {
    if (variables.copies[i])
      by_initial[reinterpret_cast<uintptr_t>(variables.module.variables[i].initial)] =
          variables.copies[i].get();
  }
  for (size_t i = 0; i < variables.copies.size(); ++i) {
    if (!variables.module.variables[i].holds_addresses) continue;
    auto* words = reinterpret_cast<uintptr_t*>(variables.copies[i]->base);
    for (uintptr_t* word = words; word < words + variables.copies[i]->size / sizeof *word; ++word) {
      auto target = by_initial.upper_bound(*word);
      if (target == by_initial.begin() || (--target, *word - target->first > target->second->size)) continue;
      *word += reinterpret_cast<uintptr_t>(target->second->base) - target->first;
    }
  }
}

std::shared_ptr<const Variables> Load(int device, const Module& module) {
  auto variables = std::make_shared<Variables>(Variables{module, {}});
  variables->copies.resize(module.variable_count);
  const DeviceAccess access;
  for (uint32_t i = 0; i < module.variable_count; ++i) {
    const Variable& variable = module.variables[i];
    if (variable.current == nullptr) continue;
    const auto copy = variables->copies[i] =
        Allocate(Region::kVariable, std::max<size_t>(variable.size, 1), device);
    copy->region->name = variable.name;
    std::memcpy(copy->base, variable.initial, variable.size);
  }
  Relocate(*variables);
  return variables;
}

}  // namespace

void Variables::MakeCurrent() const {
  for (size_t i = 0; i < copies.size(); ++i) {
    if (copies[i]) *module.variables[i].current = copies[i]->base;
  }
}

void IntroduceVariables(const Module& module) {
  // A library that is loaded again may come to the same address.
  ForgetVariables(module);
  for (uint32_t i = 0; i < module.variable_count; ++i) {
    const Variable& variable = module.variables[i];
    if (variable.current == nullptr && variable.size > 0)
      AdoptRegion(Region::kConstant, variable.initial, variable.size);
  }
}

std::shared_ptr<const Variables> VariablesOn(int device, const Module& module) {
  auto& variables = Global<Loaded>().on[device][&module];
  if (!variables) variables = Load(device, module);
  return variables;
}

void ForgetVariables(const Module& module) {
  for (auto& loaded : Global<Loaded>().on) loaded.erase(&module);
}

void ResetVariables(int device) { Global<Loaded>().on[device].clear(); }

}  // namespace rules_hip::cpu
