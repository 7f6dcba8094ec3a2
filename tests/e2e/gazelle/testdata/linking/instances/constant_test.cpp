#include "constant.h"
int main() { return constant<1>() + constant<2>() != 3; }
