#include <cstdio>
int main() { return !std::fopen("weights/model.bin", "r"); }
