#pragma once
int attend();
const int kHeads = 12;
