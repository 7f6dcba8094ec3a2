#pragma once

#if defined(_WIN32)
#define SOLVER_API __declspec(dllexport)
#else
#define SOLVER_API __attribute__((visibility("default")))
#endif

// Solves `count` systems A x = b of n unknowns each, on the GPU. `matrices` holds the A's, column-major, one
// after another; `vectors` holds the b's, and then the x's. Returns the number of singular systems, or -1 if
// the GPU failed.
extern "C" SOLVER_API int SolveBatch(int n, int count, const double* matrices, double* vectors);
