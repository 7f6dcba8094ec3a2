// STAND-IN for the compiled parts of the C++ library's containers. libstdc++ has them under GCC's names.
#include <map>

#pragma comment(lib, "stdc++.lib")

namespace std {

using Node = _Rb_tree_node_base;

Node* gcc_next(const Node*) __asm__("_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base");
Node* gcc_previous(const Node*) __asm__("_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base");
Node* gcc_erase(Node*, Node&) __asm__("_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_");
void gcc_insert(bool, Node*, Node*,
                Node&) __asm__("_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_");

Node* _Rb_tree_increment(Node* node) noexcept { return gcc_next(node); }
const Node* _Rb_tree_increment(const Node* node) noexcept { return gcc_next(node); }
Node* _Rb_tree_decrement(Node* node) noexcept { return gcc_previous(node); }
const Node* _Rb_tree_decrement(const Node* node) noexcept { return gcc_previous(node); }
Node* _Rb_tree_rebalance_for_erase(Node* const node, Node& header) noexcept {
  return gcc_erase(node, header);
}
void _Rb_tree_insert_and_rebalance(const bool left, Node* node, Node* parent, Node& header) noexcept {
  gcc_insert(left, node, parent, header);
}

}  // namespace std
