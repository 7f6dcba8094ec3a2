#include "histogram.cuh"

#include <stdio.h>

#include <vector>

int main() {
  // Bin b gets b values.
  std::vector<float> values;
  for (int bin = 0; bin < kBins; ++bin) values.insert(values.end(), bin, (bin + 0.5f) / kBins);

  const thrust::device_vector<float> totals = Cumulate(Histogram({values.begin(), values.end()}));
  int wrong = 0;
  for (int bin = 0; bin < kBins; ++bin) wrong += float(totals[bin]) != bin * (bin + 1) / 2;
  printf("%d of %d totals are wrong\n", wrong, kBins);
  return wrong != 0;
}
