int forward();
int main() { return forward(); }
