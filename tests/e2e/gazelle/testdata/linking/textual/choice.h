#ifndef CHOICE_H
#define CHOICE_H
#ifndef BACKEND
#define BACKEND plain
#endif
#define QUOTE(x) #x
#define HEADER(x) QUOTE(x.h)
#include HEADER(BACKEND)
#endif
