// Closes constructors_begin.h.
#undef float2
#undef float4
#undef double2
#undef double4
