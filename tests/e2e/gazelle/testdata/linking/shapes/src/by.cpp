#include "shapes/square.h"
int shapes::scale(int n, int by) { return n * by; }
