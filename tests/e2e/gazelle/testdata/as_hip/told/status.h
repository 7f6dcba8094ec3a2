const int kStatus = 0;
