// STAND-IN for the entry point of a DLL.
#include "startup.h"

enum { kProcessDetach, kProcessAttach };

char __mingw_module_is_dll = 1;

int _DllMainCRTStartup(void* module, unsigned reason, void* reserved) {
  if (reason == kProcessAttach) run_constructors();
  if (reason == kProcessDetach) run_exit_handlers();
  return 1;
}
