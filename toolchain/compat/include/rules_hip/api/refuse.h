#ifndef RULES_HIP_API_REFUSE_H_
#define RULES_HIP_API_REFUSE_H_

// A compile error at the line of the user's code that expands it. The message is given as bare words, since
// GCC's pragma takes exactly one string literal, and only stringizing can put a name into one.
#define RULES_HIP_REFUSE(...) RULES_HIP_ERROR_(#__VA_ARGS__)
#define RULES_HIP_ERROR_(message) RULES_HIP_PRAGMA_(GCC error message)
#define RULES_HIP_PRAGMA_(text) _Pragma(#text)

#endif
