#pragma once
template <int N>
int constant() { return N; }
extern template int constant<1>();
extern template int constant<2>();
