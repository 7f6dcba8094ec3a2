#include "shapes/square.h"
namespace shapes {
int Square::area() const { return 4; }
int scale(int n) { return scale(n, 2); }
}
