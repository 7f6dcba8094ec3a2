#include "constant.h"
template int constant<2>();
