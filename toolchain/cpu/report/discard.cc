// A status is a plain enumeration in ROCm's headers, and the caller may come from any compiler, so only its
// machine code says what becomes of one. The result is in eax: it is discarded if every path overwrites that
// register before reading it. This knows the instructions that compilers put after a call, and takes any
// other for a use.
#include "toolchain/cpu/report/discard.h"

#include <cstdint>
#include <cstring>

namespace rules_hip::cpu {
namespace {

constexpr int kMostInstructions = 200;

enum class Effect { kNone, kUses, kOverwrites, kJumps, kBranches, kReturns };

struct Instruction {
  Effect effect;
  const uint8_t* next = nullptr;
  const uint8_t* target = nullptr;
};

// What an instruction does with one of the two operands of its ModRM byte.
enum Role { kOther, kRead, kWritten };

template <typename Displacement>
Instruction Jump(Effect effect, const uint8_t* code) {
  Displacement displacement;
  std::memcpy(&displacement, code, sizeof displacement);
  code += sizeof displacement;
  return {effect, code, code + displacement};
}

Instruction WithOperands(const uint8_t* code, uint8_t rex, Role reg_role, Role rm_role,
                         int immediate_bytes = 0) {
  const int mode = *code >> 6, reg = (*code >> 3 & 7) | (rex & 4) << 1;
  int base = *code++ & 7;
  bool uses = reg == 0 && reg_role == kRead, overwrites = reg == 0 && reg_role == kWritten;
  if (mode != 3 && base == 4) {
    uses |= (*code >> 3 & 7) == 0 && (rex & 2) == 0;
    base = *code++ & 7;
  }
  if (base == 0 && (rex & 1) == 0) {
    uses |= mode != 3 || rm_role == kRead;
    overwrites |= rm_role == kWritten;
  }
  code += immediate_bytes + (mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0);
  return {uses ? Effect::kUses : overwrites ? Effect::kOverwrites : Effect::kNone, code};
}

// The opcodes after 0x0f.
Instruction DecodeExtended(const uint8_t* code, uint8_t rex) {
  switch (const uint8_t opcode = *code++; opcode) {
    case 0x1f:  // nop, whose address is not used.
      return {Effect::kNone, WithOperands(code, rex, kOther, kOther).next};
    case 0x10 ... 0x17:  // Moves and arithmetic on vector registers.
    case 0x28 ... 0x29:
    case 0x2e ... 0x2f:
    case 0x51 ... 0x62:
    case 0x6c:
    case 0x6f:
    case 0x7f:
    case 0xd6:
    case 0xef:
      return WithOperands(code, rex, kOther, kOther);
    case 0x2a:  // From an integer to a vector register.
    case 0x6e:
      return WithOperands(code, rex, kOther, kRead);
    case 0x80 ... 0x8f:
      return Jump<int32_t>(Effect::kBranches, code);
    case 0xb6 ... 0xb7:  // movzx, movsx
    case 0xbe ... 0xbf:
      return WithOperands(code, rex, kWritten, kRead);
    default:
      return {Effect::kUses};
  }
}

Instruction Decode(const uint8_t* code) {
  int word_bytes = 4;
  for (; *code == 0x66 || *code == 0xf2 || *code == 0xf3 || *code == 0x2e || *code == 0x64; ++code) {
    if (*code == 0x66) word_bytes = 2;
  }
  const uint8_t rex = (*code & 0xf0) == 0x40 ? *code++ : 0, opcode = *code++;
  const bool names_rax = (opcode & 7) == 0 && (rex & 1) == 0;
  if ((opcode == 0x31 || opcode == 0x33) && *code == 0xc0 && (rex & 5) == 0)
    return {Effect::kOverwrites};                                                       // xor
  if (opcode < 0x40 && (opcode & 7) < 4) return WithOperands(code, rex, kRead, kRead);  // Arithmetic.
  switch (opcode) {
    case 0x0f:
      return DecodeExtended(code, rex);
    case 0x50 ... 0x57:  // push
      return {names_rax ? Effect::kUses : Effect::kNone, code};
    case 0x58 ... 0x5f:  // pop
      return {names_rax ? Effect::kOverwrites : Effect::kNone, code};
    case 0x63:  // movsxd, mov and lea to a register.
    case 0x8a ... 0x8b:
    case 0x8d:
      return WithOperands(code, rex, kWritten, kRead);
    case 0x70 ... 0x7f:
      return Jump<int8_t>(Effect::kBranches, code);
    case 0x80 ... 0x83:  // Arithmetic with a constant.
      return WithOperands(code, rex, kOther, kRead, opcode == 0x81 ? word_bytes : 1);
    case 0x84 ... 0x85:  // test
      return WithOperands(code, rex, kRead, kRead);
    case 0x88 ... 0x89:  // mov from a register.
      return WithOperands(code, rex, kRead, kWritten);
    case 0x90:  // nop, leave
    case 0xc9:
      return {Effect::kNone, code};
    case 0xb0 ... 0xbf:  // mov of a constant.
      return {names_rax ? Effect::kOverwrites : Effect::kNone, code + (opcode < 0xb8 ? 1
                                                                       : rex & 8     ? 8
                                                                                     : word_bytes)};
    case 0xc3:
      return {Effect::kReturns};
    case 0xc6 ... 0xc7:
      return WithOperands(code, rex, kOther, kWritten, opcode == 0xc7 ? word_bytes : 1);
    case 0xe8:  // No argument of a call is in eax.
      return {Effect::kOverwrites};
    case 0xe9:
      return Jump<int32_t>(Effect::kJumps, code);
    case 0xeb:
      return Jump<int8_t>(Effect::kJumps, code);
    case 0xff: {  // inc and dec; or an indirect call, or a jump to another library's function.
      const Instruction instruction = WithOperands(code, rex, kOther, kRead);
      const bool calls = (*code >> 3 & 7) == 2 || *code == 0x25;
      if (instruction.effect == Effect::kUses || (*code >> 3 & 7) < 2) return instruction;
      return {calls ? Effect::kOverwrites : Effect::kUses};
    }
    default:
      return {Effect::kUses};
  }
}

}  // namespace

bool DiscardsResult(const std::vector<void*>& return_addresses) {
  struct Path {
    const void* code;
    size_t frame;
  };
  if (return_addresses.empty()) return false;
  std::vector<Path> paths = {{return_addresses[0], 0}};
  for (int steps = 0; !paths.empty(); ++steps) {
    const auto [code, frame] = paths.back();
    paths.pop_back();
    const auto [effect, next, target] = Decode(static_cast<const uint8_t*>(code));
    if (effect == Effect::kUses || steps == kMostInstructions) return false;
    if (effect == Effect::kNone || effect == Effect::kBranches) paths.push_back({next, frame});
    if (effect == Effect::kJumps || effect == Effect::kBranches) paths.push_back({target, frame});
    if (effect != Effect::kReturns) continue;
    if (frame + 1 == return_addresses.size()) return false;
    paths.push_back({return_addresses[frame + 1], frame + 1});
  }
  return true;
}

}  // namespace rules_hip::cpu
