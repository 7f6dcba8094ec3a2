namespace other {
int last_error = 0;
}
int other_fit() { return other::last_error; }
