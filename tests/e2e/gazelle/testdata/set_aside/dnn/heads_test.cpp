#include "attention.h"
int main() {
#ifdef WITH_DNN
  attend();
#endif
  return kHeads != 12;
}
