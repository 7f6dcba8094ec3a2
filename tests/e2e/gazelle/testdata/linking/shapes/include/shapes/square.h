#pragma once
#include "shapes/shape.h"
namespace shapes {
struct Square : Shape {
  int area() const override;
};
int scale(int n);
int scale(int n, int by);
}
