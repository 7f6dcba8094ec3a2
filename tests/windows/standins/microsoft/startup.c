// STAND-IN for the parts of Microsoft's C runtime that the compiler's own output refers to.
#include "startup.h"

#include <stddef.h>

#pragma comment(lib, "ucrt.lib")
#pragma comment(lib, "mingwex.lib")
#pragma comment(lib, "winpthread.lib")
#pragma comment(lib, "gcc.lib")
#pragma comment(lib, "kernel32.lib")
#pragma comment(linker, "/alternatename:__chkstk=___chkstk_ms")

// The linker sorts sections by what follows the $, so A and Z enclose every object's entries.
#define IN_SECTION(name) __attribute__((section(name), used))
typedef void (*Function)(void);

IN_SECTION(".CRT$XCA") static const Function constructors_begin = NULL;
IN_SECTION(".CRT$XCZ") static const Function constructors_end = NULL;

void run_constructors(void) {
  for (const Function* volatile each = &constructors_begin; each < &constructors_end; each++) {
    if (*each) (*each)();
  }
}

static Function exit_handlers[4096];
static size_t exit_handler_count;

int atexit(Function handler) {
  if (exit_handler_count == sizeof exit_handlers / sizeof *exit_handlers) return -1;
  exit_handlers[exit_handler_count++] = handler;
  return 0;
}

void run_exit_handlers(void) {
  while (exit_handler_count) exit_handlers[--exit_handler_count]();
}

IN_SECTION(".tls") char _tls_start;
IN_SECTION(".tls$ZZZ") char _tls_end;
IN_SECTION(".CRT$XLA") static const Function tls_callbacks_begin = NULL;
IN_SECTION(".CRT$XLZ") static const Function tls_callbacks_end = NULL;
unsigned long _tls_index;

// IMAGE_TLS_DIRECTORY64.
const struct {
  const void *begin, *end, *index, *callbacks;
  unsigned zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, &tls_callbacks_begin + 1, 0, 0};

// Guards of static locals: 0 until one is started, -1 while it runs, and then below every epoch.
_Thread_local int _Init_thread_epoch = -2;

void _Init_thread_header(int* guard) {
  for (int seen = 0; !__atomic_compare_exchange_n(guard, &seen, -1, 0, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE);
       seen = 0) {
    if (seen != -1) return;
  }
}

void _Init_thread_footer(int* guard) { __atomic_store_n(guard, -2, __ATOMIC_RELEASE); }
void _Init_thread_abort(int* guard) { __atomic_store_n(guard, 0, __ATOMIC_RELEASE); }

int _fltused;
size_t __security_cookie = 1;

// The caller's result is still in its register.
__attribute__((naked)) void __security_check_cookie(void) { __asm__("ret"); }

void __mingw_raise_matherr(void) {}
