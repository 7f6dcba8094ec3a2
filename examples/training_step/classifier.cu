#include "classifier.cuh"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                      \
  if (int status = (call)) {                             \
    printf("%s failed with status %d\n", #call, status); \
    exit(1);                                             \
  }

namespace {

constexpr unsigned kWholeWarp = 0xffffffff;
constexpr int kWarpsPerBlock = 4;

__global__ void Round(const float* in, __nv_bfloat16* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = __float2bfloat16(in[i]);
}

// One warp to a sample, and one lane to a class.
__global__ void SoftmaxLoss(const float* logits, const int* labels, int batch, __nv_bfloat16* gradients,
                            float* loss) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, sample = i / warpSize;
  if (sample >= batch) return;
  float largest = logits[i];
  for (int step = 16; step > 0; step /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(kWholeWarp, largest, step));
  const float weight = expf(logits[i] - largest);
  float total = weight;
  for (int step = 16; step > 0; step /= 2) total += __shfl_xor_sync(kWholeWarp, total, step);

  const bool is_label = i % warpSize == labels[sample];
  gradients[i] = __float2bfloat16(weight / total - is_label);
  if (is_label) atomicAdd(loss, -logf(weight / total) / batch);
}

}  // namespace

Classifier::Classifier(int features, int batch) : features_(features), batch_(batch) {
  CHECK(cublasLtCreate(&blas_));
  CHECK(cudaMalloc(&weights_, kClasses * features * sizeof(float)));
  CHECK(cudaMalloc(&rounded_weights_, kClasses * features * sizeof(__nv_bfloat16)));
  CHECK(cudaMalloc(&logits_, kClasses * batch * sizeof(float)));
  CHECK(cudaMalloc(&logit_gradients_, kClasses * batch * sizeof(__nv_bfloat16)));
  CHECK(cudaMalloc(&loss_, sizeof(float)));
  CHECK(cudaMemset(weights_, 0, kClasses * features * sizeof(float)));
}

Classifier::~Classifier() {
  void* allocations[] = {weights_, rounded_weights_, logits_, logit_gradients_, loss_};
  for (void* memory : allocations) cudaFree(memory);
  cublasLtDestroy(blas_);
}

float Classifier::Step(const __nv_bfloat16* samples, const int* labels, float learning_rate) {
  const int weight_count = kClasses * features_;
  Round<<<(weight_count + 255) / 256, 256>>>(weights_, rounded_weights_, weight_count);
  Multiply(kClasses, batch_, features_, 1, rounded_weights_, samples, CUBLAS_OP_N, 0, logits_);

  CHECK(cudaMemset(loss_, 0, sizeof(float)));
  const int blocks = (batch_ + kWarpsPerBlock - 1) / kWarpsPerBlock;
  SoftmaxLoss<<<blocks, kWarpsPerBlock * 32>>>(logits_, labels, batch_, logit_gradients_, loss_);
  Multiply(kClasses, features_, batch_, -learning_rate / batch_, logit_gradients_, samples, CUBLAS_OP_T, 1,
           weights_);

  float loss;
  CHECK(cudaMemcpy(&loss, loss_, sizeof(float), cudaMemcpyDeviceToHost));
  return loss;
}

void Classifier::Multiply(int m, int n, int k, float alpha, const __nv_bfloat16* a, const __nv_bfloat16* b,
                          cublasOperation_t op, float beta, float* c) {
  const int b_rows = op == CUBLAS_OP_N ? k : n, b_columns = op == CUBLAS_OP_N ? n : k;
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t a_layout, b_layout, c_layout;
  CHECK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  CHECK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSB, &op, sizeof(op)));
  CHECK(cublasLtMatrixLayoutCreate(&a_layout, CUDA_R_16BF, m, k, m));
  CHECK(cublasLtMatrixLayoutCreate(&b_layout, CUDA_R_16BF, b_rows, b_columns, b_rows));
  CHECK(cublasLtMatrixLayoutCreate(&c_layout, CUDA_R_32F, m, n, m));
  CHECK(cublasLtMatmul(blas_, product, &alpha, a, a_layout, b, b_layout, &beta, c, c_layout, c, c_layout,
                       nullptr, nullptr, 0, nullptr));
  cublasLtMatrixLayoutDestroy(a_layout);
  cublasLtMatrixLayoutDestroy(b_layout);
  cublasLtMatrixLayoutDestroy(c_layout);
  cublasLtMatmulDescDestroy(product);
}
