int twice(int gold) { return 2 * gold; }
