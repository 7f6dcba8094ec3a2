#include "config.h"

int main() { return kStatus; }
