#include <cstdio>
int main() { return !std::fopen("kernel.cu", "r"); }
