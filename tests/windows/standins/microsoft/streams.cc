// STAND-IN. Lets a program include <iostream>. One that uses a stream does not link.
#include <ios>

std::ios_base::Init::Init() = default;
std::ios_base::Init::~Init() = default;
