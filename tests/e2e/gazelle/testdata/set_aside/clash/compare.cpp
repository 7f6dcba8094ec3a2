int cpu_fit(), gpu_fit();
int main() { return cpu_fit() != gpu_fit(); }
