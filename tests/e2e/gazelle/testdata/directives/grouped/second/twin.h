int a(), b();
