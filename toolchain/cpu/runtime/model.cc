#include "toolchain/cpu/runtime/model.h"

namespace rules_hip::cpu {
namespace {

// The first that matches counts. An architecture without a row takes that of a relative.
constexpr Model kModels[] = {
    {"gfx906", 60, 1000, 4096, 4096, 2},           // MI50
    {"gfx908", 120, 1200, 4096, 8192, 2},          // MI100
    {"gfx90a", 104, 1600, 4096, 8192, 1, 512},     // MI210
    {"gfx94", 304, 1300, 8192, 4096, 2, 512, 8},   // MI300X
    {"gfx9-4", 304, 1300, 8192, 4096, 2, 512, 8},  // MI300X
    {"gfx95", 256, 2000, 8192, 4096, 2, 512, 8},   // MI355X
    {"gfx10", 40, 1000, 256, 4096, 16},            // RX 6900 XT
    {"gfx1101", 30, 1218, 256, 4096, 32},          // RX 7800 XT
    {"gfx1102", 16, 1125, 128, 2048, 32},          // RX 7600
    {"gfx1150", 8, 1000, 128, 2048, 32},           // Radeon 890M
    {"gfx115", 20, 1000, 256, 2048, 32},           // Radeon 8060S
    {"gfx11", 48, 1250, 384, 6144, 32},            // RX 7900 XTX
    {"gfx1200", 16, 1258, 128, 4096, 32},          // RX 9060 XT
    {"gfx12", 32, 1258, 256, 8192, 32},            // RX 9070 XT
};

}  // namespace

Model ModelOf(std::string_view processor) {
  for (const Model& model : kModels) {
    if (processor.rfind(model.processor, 0) == 0) return model;
  }
  return kModels[0];
}

}  // namespace rules_hip::cpu
