#include "part.cpp"
