// As many kinds of instruction, type and constant as one small file can have.
#include <hip/hip_runtime.h>

struct Shape {
  __device__ virtual float area() const = 0;
};

struct Square : Shape {
  __device__ explicit Square(float side) : side(side) {}
  __device__ float area() const override { return side * side; }
  float side;
};

struct __attribute__((packed)) Packed {
  char tag;
  double value;
  unsigned bits : 3;
};

using Vector = float __attribute__((ext_vector_type(4)));

__constant__ int table[4] = {1, 2, 3, 5};
__device__ const char* größe = "a \"string\"; with\\marks";

__device__ int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }

template <class T>
__global__ void kernel(T* data, Packed packed, Vector* vectors, _Float16* halves, __int128* wide) {
  __shared__ int count;
  const unsigned i = threadIdx.x;
  switch (table[i & 3]) {
    case 1:
      data[i] = sin(data[i]) + pow(data[i], T(1.5));
      break;
    case 2:
      data[i] = -packed.value / packed.bits;
      break;
    default:
      data[i] = static_cast<const Shape&>(Square(data[i])).area();
  }
  atomicAdd(&count, __shfl_down(depth(i), 1));
  atomicCAS(&count, 0, 1);
  __syncthreads();
  __threadfence();
  vectors[i] = vectors[i].wzyx * float(halves[i]);
  wide[i] = wide[i] * count >> 3;
  asm volatile("s_nop 0");
  if (count < 0) printf("%s %d\n", größe, count);
}

template __global__ void kernel(float*, Packed, Vector*, _Float16*, __int128*);
template __global__ void kernel(double*, Packed, Vector*, _Float16*, __int128*);
