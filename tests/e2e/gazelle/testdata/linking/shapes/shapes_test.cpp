#include <shapes/square.h>
int main() { return shapes::scale(shapes::Square().area()) != 8; }
