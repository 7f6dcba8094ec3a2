// Finds its kernels as rocBLAS does: beside the path by which it was loaded.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int rocblas_print_kernels(void) {
  Dl_info self;
  dladdr((void*)rocblas_print_kernels, &self);
  char text[4096];
  snprintf(text, sizeof text, "%.*s/rocblas/library/gfx90a.dat",
           (int)(strrchr(self.dli_fname, '/') - self.dli_fname), self.dli_fname);
  FILE* kernels = fopen(text, "r");
  if (!kernels || !fgets(text, sizeof text, kernels)) {
    perror(text);
    return 1;
  }
  puts(text);
  return 0;
}
