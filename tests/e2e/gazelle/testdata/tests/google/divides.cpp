#include <gtest/gtest.h>
TEST(Maths, Divides) {}
