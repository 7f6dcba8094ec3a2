#include <stdio.h>

void report(const char* folder) { printf("folder %s, forced %d\n", folder, FORCED); }
