const char* label() { return LABEL; }
