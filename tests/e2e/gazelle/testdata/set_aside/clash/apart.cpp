int cpu_fit(), other_fit();
int main() { return cpu_fit() != other_fit(); }
