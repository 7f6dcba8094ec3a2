#pragma once
bool even(int n);
