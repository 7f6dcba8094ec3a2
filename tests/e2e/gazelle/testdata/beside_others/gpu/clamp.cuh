int clamp(int n);
