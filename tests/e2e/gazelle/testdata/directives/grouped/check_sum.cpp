#include <twin.h>
int main() { return a() + b() != 3; }
