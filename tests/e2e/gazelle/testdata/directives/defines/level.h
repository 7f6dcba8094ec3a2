const int kLevel = 2;
