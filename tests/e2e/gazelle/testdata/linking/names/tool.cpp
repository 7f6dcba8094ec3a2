#include "tool.h"
int main() { return kStatus; }
