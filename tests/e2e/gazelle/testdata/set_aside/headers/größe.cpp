int size() { return 0; }
