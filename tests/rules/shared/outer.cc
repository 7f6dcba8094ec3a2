bool HasBlas();

bool Works() { return HasBlas(); }
