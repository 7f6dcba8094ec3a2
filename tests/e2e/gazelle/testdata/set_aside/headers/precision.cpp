#ifndef PRECISION
#error "choose a PRECISION"
#endif
