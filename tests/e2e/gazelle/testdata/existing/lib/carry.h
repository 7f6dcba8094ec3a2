const int kCarry = 0;
