#include "host/limit.h"
int limit() { return 3; }
