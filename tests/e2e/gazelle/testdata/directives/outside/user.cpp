#include <resolv.h>
#include <made.h>
int user() { return kMade; }
