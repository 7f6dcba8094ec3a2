int gold(void) { return 1; }
