// Division and square root stay exact where denormals are flushed.
// FLAGS: -cl-std=CL2.0 -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt
// ORACLE: host

#include "Inputs/record.h"

// A normal number with this biased exponent.
INLINE float make(uint bits, uint exponent) { return as_float(bits & 0x807fffff | exponent << 23); }

kernel void test(BUFFERS) {
  for (uint trip = 0; trip < 60; ++trip) {
    uint x = (given[trip] + ID) * 0x9e3779b1, y = (given[ID] ^ trip) * 0x85ebca6b + ID;
    RECORD(as_uint(make(x, 2 + trip) / make(y, 1 + ID)));
    RECORD(as_uint(make(x, 254 - trip) / make(y, 254 - ID)));
    RECORD(as_uint(make(x, 100 + trip) / (ID & 1 ? 0.0f : -INFINITY)));
    RECORD(as_uint(__builtin_elementwise_sqrt(make(y & INT_MAX, 1 + trip + ID))));
  }
}
