#include "cases.h"
#define BOOST_AUTO_TEST_CASE(name) CASE(name)
#ifdef BOOST_TEST_MODULE
int main() { return cases != 2; }
#endif
