#include "plain.h"

int PlainValue(void) { return 13; }
