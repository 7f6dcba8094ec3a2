int part() {
#include "value.inc"
}
