int mended() { return 1; }
