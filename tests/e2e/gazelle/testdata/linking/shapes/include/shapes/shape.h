#pragma once
namespace shapes {
struct Shape {
  virtual ~Shape();
  virtual int area() const = 0;
};
extern int destroyed;
}
