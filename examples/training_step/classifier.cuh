#pragma once

#include <cublasLt.h>
#include <cuda_bf16.h>

// A linear classifier that trains in bf16 and keeps its weights in float. Matrices are column-major, with one
// column to a sample. Any CUDA error ends the program.
class Classifier {
 public:
  static constexpr int kClasses = 32;

  Classifier(int features, int batch);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;
  ~Classifier();

  // Takes one step of gradient descent on device data, and returns the mean loss before it.
  float Step(const __nv_bfloat16* samples, const int* labels, float learning_rate);

 private:
  // c (m by n) = alpha * a * op(b) + beta * c.
  void Multiply(int m, int n, int k, float alpha, const __nv_bfloat16* a, const __nv_bfloat16* b,
                cublasOperation_t op, float beta, float* c);

  const int features_, batch_;
  cublasLtHandle_t blas_;
  float *weights_, *logits_, *loss_;
  __nv_bfloat16 *rounded_weights_, *logit_gradients_;
};
