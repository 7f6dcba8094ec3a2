int Total();

// Brings Total out of its archive.
int (*exported)() = Total;
