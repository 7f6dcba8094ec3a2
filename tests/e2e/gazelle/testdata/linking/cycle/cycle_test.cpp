#include <cycle/odd/odd.h>
int main() { return !odd(7); }
