#pragma once
#include "../lib/fill.cuh"

inline void Prepare(int* out) { Fill(out, 4, 3); }
