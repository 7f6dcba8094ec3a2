int spaced();
int main() { return spaced(); }
