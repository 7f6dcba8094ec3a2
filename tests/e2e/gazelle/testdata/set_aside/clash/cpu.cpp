int last_error = 0;
int cpu_fit() { return last_error; }
