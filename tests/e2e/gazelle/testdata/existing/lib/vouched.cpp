#include <cstdio>
#ifndef BUFSIZ
#error no BUFSIZ
#endif
