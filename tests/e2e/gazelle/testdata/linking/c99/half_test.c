#include "half.h"
int main(int argc, char** argv) { return half(argc); }
