const int chosen = 2;
