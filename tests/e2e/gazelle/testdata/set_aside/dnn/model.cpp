#include "attention.h"
int forward() { return attend(); }
