#pragma once
bool odd(int n);
