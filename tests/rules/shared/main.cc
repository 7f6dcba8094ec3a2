bool Works();

int main() { return !Works(); }
