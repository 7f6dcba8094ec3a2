#include "constant.h"
template int constant<1>();
