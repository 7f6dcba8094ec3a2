int size(), spaced();
int main() { return size() + spaced(); }
