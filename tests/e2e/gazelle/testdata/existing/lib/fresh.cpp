#include <acme/widget.h>
#include "generated.h"
int fresh() { return widget() + kGenerated; }
