#pragma once

inline int BlocksFor(int threads, int block_size) { return (threads + block_size - 1) / block_size; }
