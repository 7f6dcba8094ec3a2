#include "classifier.cuh"

#include <math.h>
#include <stdio.h>

int main() {
  constexpr int kClasses = Classifier::kClasses, kBatch = 2 * kClasses;
  __nv_bfloat16* samples;
  int* labels;
  if (cudaMallocManaged(&samples, kClasses * kBatch * sizeof(*samples)) != cudaSuccess ||
      cudaMallocManaged(&labels, kBatch * sizeof(*labels)) != cudaSuccess) {
    printf("no device memory\n");
    return 1;
  }
  for (int sample = 0; sample < kBatch; ++sample) {
    labels[sample] = sample % kClasses;
    for (int i = 0; i < kClasses; ++i) samples[sample * kClasses + i] = __float2bfloat16(i == labels[sample]);
  }

  // Each sample is the one-hot code of its label, so the whole state is one number: by how much the label's
  // logit leads the others.
  constexpr float kRate = 32;
  Classifier classifier(kClasses, kBatch);
  double lead = 0;
  int failures = 0;
  for (int step = 0; step < 8; ++step) {
    const double right = exp(lead) / (exp(lead) + kClasses - 1), expected = -log(right);
    const float loss = classifier.Step(samples, labels, kRate);
    printf("step %d: loss %.4f, expected %.4f\n", step, loss, expected);
    failures += !(fabs(loss - expected) < 0.02);
    lead += kRate / kClasses * (1 - right) * kClasses / (kClasses - 1);
  }
  cudaFree(samples);
  cudaFree(labels);
  return failures != 0;
}
