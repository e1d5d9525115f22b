// Vector arithmetic, shuffles, conversions and calls, against scalar loops.
// FLAGS: -w

#include "Inputs/check.h"
#include <stdarg.h>

#define VECTOR(name, T, lanes) typedef T name __attribute__((ext_vector_type(lanes)))
#define SAME(vector, lane) for (int i = 0; i < N; i++) CHECK((vector)[i] == (Lane)(lane))

#define TEST(name, T, lanes)                                                             \
  VECTOR(name##_t, T, lanes);                                                            \
  NOINLINE name##_t name##_mix(int pad, name##_t a, name##_t b) { return a * b - a / b; } \
  NOINLINE name##_t name##_last(int pad, ...) {                                          \
    va_list list;                                                                        \
    va_start(list, pad);                                                                 \
    va_arg(list, name##_t);                                                              \
    return va_arg(list, name##_t);                                                       \
  }                                                                                      \
  NOINLINE void name(int index) {                                                        \
    typedef T Lane;                                                                      \
    enum { N = lanes };                                                                  \
    name##_t a, b;                                                                       \
    for (int i = 0; i < N; i++)                                                          \
      a[i] = OPAQUE(8 * (i - 1)), b[i] = OPAQUE(2 << i % 2);                             \
    name##_t mixed = OPAQUE(&name##_mix)(0, a, b), passed = name##_last(0, a, b);        \
    SAME(mixed, a[i] * b[i] - a[i] / b[i]);                                              \
    SAME(passed, b[i]);                                                                  \
    SAME(__builtin_convertvector(a < b, name##_t), -(a[i] < b[i]));                      \
    SAME(__builtin_elementwise_max(a, b), a[i] > b[i] ? a[i] : b[i]);                    \
    __auto_type picked  = __builtin_shufflevector(a, b, N + 1, 0);                       \
    CHECK(picked[0] == b[1] && picked[1] == a[0]);                                       \
    a[index] = 99;                                                                       \
    CHECK(a[1] == 99 && a[index - 1] == (Lane)-8);                                       \
  }
TEST(bytes4, signed char, 4)
TEST(bytes8, unsigned char, 8)
TEST(shorts3, short, 3)
TEST(ints4, int, 4)
TEST(longs2, long long, 2)
TEST(floats2, float, 2)
TEST(doubles4, double, 4)

int main(void) {
  int one = OPAQUE(1);
  bytes4(one), bytes8(one), shorts3(one), ints4(one), longs2(one), floats2(one), doubles4(one);

  ints4_t v = {OPAQUE(1), -2, 3, 0x01020304};
  ints4_t halves = v / 2, rests = v % 7;
  CHECK(halves[1] == -1 && halves[2] == 1 && rests[1] == -2 && rests[3] == 0x01020304 % 7);
  CHECK(__builtin_reduce_add(v) == 0x01020306 && __builtin_reduce_min(v) == -2);
  VECTOR(bytes16_t, unsigned char, 16);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  CHECK(((bytes16_t)v)[13] == 2 && ((longs2_t)v)[0] == 0x1fffffffe);
#else
  CHECK(((bytes16_t)v)[13] == 3 && ((longs2_t)v)[0] == -0x1ffffffff);
#endif
}
