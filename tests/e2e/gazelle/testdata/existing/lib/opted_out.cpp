int opted_out() { return 1; }
