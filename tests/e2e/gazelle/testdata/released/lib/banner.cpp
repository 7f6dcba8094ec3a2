const char* banner = "kept";
