#include <cstring>
#if LEVEL * 2 == 4
#include "level.h"
#else
#include "missing.h"
#endif
int main() { return std::strcmp(GREETING, "it's $5 \"here\"") + kLevel - 2; }
