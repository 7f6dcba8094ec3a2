int gold(void) { return 2; }
