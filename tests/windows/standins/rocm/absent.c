// STAND-IN for each function of ROCm's that is not recorded. build.sh lists them in absent.inc.
#include <stdio.h>
#include <stdlib.h>

static void refuse(const char* name) {
  fprintf(stderr, "%s: this DLL is a stand-in for ROCm's, and does not have that function\n", name);
  exit(1);
}

#define ABSENT(name) \
  void name(void) { refuse(#name); }

#include "absent.inc"
