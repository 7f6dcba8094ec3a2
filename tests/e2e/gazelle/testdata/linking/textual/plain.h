const int chosen = 1;
