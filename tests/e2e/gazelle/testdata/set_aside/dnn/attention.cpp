#include "attention.h"
#include <cudnn.h>
int attend() { return CUDNN_MAJOR; }
