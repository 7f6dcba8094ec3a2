extern "C" int gold();
int main() { return gold() != 1; }
