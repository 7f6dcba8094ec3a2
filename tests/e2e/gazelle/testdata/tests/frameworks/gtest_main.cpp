#include "cases.h"
int main() { return cases != 1; }
