int last_error = 0;
int gpu_fit() { return last_error; }
