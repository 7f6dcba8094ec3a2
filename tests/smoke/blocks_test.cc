#include "blocks.h"

int main() { return BlocksFor(256, 128) != 2 || BlocksFor(257, 128) != 3; }
