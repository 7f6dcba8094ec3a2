#include "shapes/shape.h"
int shapes::destroyed = 0;
shapes::Shape::~Shape() { ++destroyed; }
