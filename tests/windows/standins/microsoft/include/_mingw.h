// STAND-IN. Every C header of mingw-w64 starts here.
#include <standin.h>

#include_next <_mingw.h>
