// NEON flushes denormals. Its intrinsics say so, but plain vectors have to keep them.
// CELLS: neon|a7

#include "../Inputs/check.h"
#ifdef __ARM_NEON
#include <arm_neon.h>
#endif

typedef float quad __attribute__((vector_size(16)));
typedef float pair __attribute__((vector_size(8)));
static const float tiny = 0x1p-140f;

#define KEEPS(type)                                                                                \
  {                                                                                                \
    type small = OPAQUE(((type){tiny, tiny})), zero = OPAQUE((type){0}), two = zero + 2;           \
    CHECK((small + small)[1] == 2 * tiny && (zero - small)[1] == -tiny);                           \
    CHECK((small * two)[1] == 2 * tiny && (small * two + small)[1] == 3 * tiny);                   \
    CHECK((small > zero)[1] == -1 && (small == zero)[1] == 0 && (-small)[1] == -tiny);             \
    CHECK(__builtin_elementwise_max(zero, small)[1] == tiny);                                      \
    CHECK(OPAQUE(small + small)[1] == 2 * tiny && OPAQUE(small * two + small)[1] == 3 * tiny);     \
    CHECK(OPAQUE(small > zero)[1] == -1 && OPAQUE(zero - small)[0] == -tiny);                      \
  }

float many[64];
static NOINLINE void twice(void) {
  for (int i = 0; i != 64; ++i)
    many[i] += many[i];
}

int main(void) {
  KEEPS(quad)
  KEEPS(pair)
  many[9] = tiny;
  twice();
  CHECK(many[9] == 2 * tiny);
#ifdef __ARM_NEON
  float32x4_t small = OPAQUE(vdupq_n_f32(tiny));
  CHECK(OPAQUE(vaddq_f32(small, small))[1] == 0);
  CHECK(OPAQUE(vmlaq_lane_f32(small, small, OPAQUE(vdup_n_f32(1)), 1))[1] == 0);
  CHECK(OPAQUE(vcgtq_f32(small, OPAQUE(vdupq_n_f32(0))))[1] == 0);
#endif
}
