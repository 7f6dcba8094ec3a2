#pragma once
inline int cases = 0;
#define CASE(name) static void name(); static int name##_ran = (name(), ++cases); static void name()
