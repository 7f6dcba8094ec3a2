#include "hook.h"

__attribute__((weak)) int Hook() { return 1; }

int Run() { return Hook(); }
