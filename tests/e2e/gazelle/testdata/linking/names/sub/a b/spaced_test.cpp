#include <dlfcn.h>
#include <omp.h>
int main() {
  int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
  threads += 1;
  return threads != 2 || omp_in_parallel() || !dlopen(nullptr, RTLD_NOW);
}
