#error This compiler is too old.
