int Hook() { return 0; }
