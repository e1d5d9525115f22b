// Vectors of floats give what their lanes give one by one, and loops what they give unvectorized.
// FLAGS: -ffp-contract=off

#include "../Inputs/check.h"

#define EACH(result, lane) \
  for (int i = 0; i != sizeof(a) / sizeof(a[0]); ++i) { \
    volatile __typeof__(a[0]) x = a[i], y = b[i]; \
    CHECK((result)[i] == (lane)); \
  }

#define TEST(name, type, integer, lanes) \
  typedef type name##_t __attribute__((vector_size(lanes * sizeof(type)))); \
  typedef integer name##_i __attribute__((vector_size(lanes * sizeof(integer)))); \
  NOINLINE void name(name##_t a, name##_t b) { \
    EACH(a * b - a / b + -a, x * y - x / y + -x) \
    EACH(a < b, -(x < y)) EACH(a >= b, -(x >= y)) EACH(a != b, -(x != y)) \
    EACH(~(a > b), -!(x > y)) EACH((a < b) | (a > b), -(x < y || x > y)) \
    EACH(__builtin_elementwise_abs(a), x < 0 ? -x : x) \
    EACH(__builtin_elementwise_max(a, b), x < y ? y : x) \
    EACH(__builtin_convertvector(a, name##_i), (integer)x) \
    EACH(__builtin_convertvector(__builtin_convertvector(b, name##_i), name##_t), (integer)y) \
  }

TEST(floats2, float, int, 2)
TEST(floats4, float, short, 4)
TEST(floats8, float, int, 8)
TEST(doubles2, double, long long, 2)

#define LOOP(name, to, from, value) \
  NOINLINE void name(to *restrict out, const from *in, int count) { \
    for (int i = 0; i < count; ++i) out[i] = value; \
  } \
  NOINLINE void check_##name(void) { \
    from in[200]; \
    to out[67]; \
    for (volatile int i = 0; i != 200; ++i) in[i] = i * i * 37 - 9000; \
    name(out, in, OPAQUE(67)); \
    for (volatile int i = 0; i != 67; ++i) CHECK(out[i] == (to)(value)); \
  }

LOOP(widen, int, unsigned char, in[i] * in[i + 1] + i)
LOOP(narrow, signed char, int, in[i] >> 7)
LOOP(clamp, unsigned char, short, in[i] < 0 ? 0 : in[i] > 255 ? 255 : in[i])
LOOP(strided, short, short, in[3 * i] - in[3 * i + 2])
LOOP(backward, long long, int, (long long)in[100 - i] * 3)
LOOP(divide, unsigned, unsigned, in[i] / 7 + __builtin_popcount(in[i]))
// NEON would make these denormals zero.
LOOP(tiny, float, float, in[i] * 0x1p-140f)

int main(void) {
  floats2((floats2_t){1.5, -2}, (floats2_t){1.5, 7});
  floats4((floats4_t){1.5, -2, 300, 4}, (floats4_t){1.5, 7, -9.75, 3});
  floats8((floats8_t){1, -2, 3, 4, 5.5, 6, -7, 8}, (floats8_t){8, 7, 6, 4, 4, -3, 2, 1e6});
  doubles2((doubles2_t){1e12, -2}, (doubles2_t){0.1, -2});
  check_widen(), check_narrow(), check_clamp(), check_strided();
  check_backward(), check_divide(), check_tiny();
}
