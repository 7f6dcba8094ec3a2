#include <cstdio>
#include <string>
int main() { return !std::fopen((std::string("data/") + "input" + ".txt").c_str(), "r") || !std::fopen("golden.txt", "r"); }
