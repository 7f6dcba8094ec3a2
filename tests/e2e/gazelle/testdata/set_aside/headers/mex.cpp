#include <mex.h>
