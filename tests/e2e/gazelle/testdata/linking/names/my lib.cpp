int spaced() { return 0; }
