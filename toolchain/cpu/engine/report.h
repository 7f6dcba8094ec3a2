// Words for what went wrong in a block.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_REPORT_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_REPORT_H_

#include <cstdint>
#include <string>
#include <vector>

namespace rules_hip::cpu {

class Block;

// "(x, y, z)"
std::string Triple(uint32_t x, uint32_t y, uint32_t z);

// "block (x, y, z)"
std::string NameOf(const Block& block);

// "0-31, 40, 42, ..."
std::string Ranges(const std::vector<uint32_t>& sorted);

// A new line for each place at which threads of the block wait.
std::string DescribeWaits(const Block& block);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_REPORT_H_
