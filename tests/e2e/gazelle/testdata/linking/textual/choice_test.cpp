#define BACKEND fancy
#include "choice.h"
int part();
int main() { return chosen + part() != 7; }
