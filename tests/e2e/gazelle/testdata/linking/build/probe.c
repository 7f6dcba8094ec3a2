#error CMake's own
