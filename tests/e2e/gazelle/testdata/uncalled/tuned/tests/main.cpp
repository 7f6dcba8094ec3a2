#include "weak/hook.h"

int main() { return Run(); }
