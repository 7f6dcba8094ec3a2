// STAND-IN for the entry point of a console program.
#include <stdlib.h>

#include "startup.h"

int __getmainargs(int* argc, char*** argv, char*** environment, int expand_wildcards, int* new_mode);
int main(int argc, char** argv);

char __mingw_module_is_dll = 0;

void mainCRTStartup(void) {
  int argc, new_mode = 0;
  char **argv, **environment;
  __getmainargs(&argc, &argv, &environment, 0, &new_mode);
  run_constructors();
  int status = main(argc, argv);
  run_exit_handlers();
  exit(status);
}
