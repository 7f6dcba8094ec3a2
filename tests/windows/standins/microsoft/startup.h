// STAND-IN. What a program and a DLL share of the C runtime's start-up code.
#pragma once

void run_constructors(void);
void run_exit_handlers(void);
