// Shapes that the passes after selection rewrite, on values at the edges. Each group's hash of
// its results is that of an x86 build by GCC.

#include "Inputs/check.h"

#include <stdint.h>

typedef uint32_t u32;
typedef int32_t s32;
typedef uint64_t u64;
typedef int64_t s64;

static const u32 edges[] = {0,     1,      2,      31,         32,         63,         0x7f,       0x80,      0xff,
                            0x100, 0x8000, 0xffff, 0x12345678, 0x7fffffff, 0x80000000, 0xdeadbeef, 0xffffffff};
#define COUNT (sizeof edges / sizeof *edges)

struct fields { u32 low : 5, middle : 11, high : 16; };
static uint16_t halves[256];
static u32 words[256];
NOINLINE u32 call(u32 a) { return a * 3 + 1; }

static u32 carried(u32 a, u32 b, u32 c) { return c + (a + b < a) + (a + b); }
static u32 inserted(u32 a, u32 b) {
  struct fields f = {a, a >> 5, a >> 16};
  f.middle = b;
  return f.low | f.middle << 5 | (u32)f.high << 16;
}
static u32 narrow_loop(u32 a, u32 b) {
  uint8_t held = a;
  for (u32 n = b & 7; n--;)
    held = n & 1 ? (uint8_t)words[held] : held + 200;
  return held == 0xb0 ? 7 : held;
}
static u32 stepped(u32 a, u32 b) {
  u32 *to = words + (a & 31), *from = words + (b & 31), sum = 0;
  for (int n = 0; n < 5; n++) {
    u32 first = from[0], second = from[1], third = from[2];
    to[1] = first + n, to[0] = second ^ a, sum += from[3] + third;
    *++to += b, from += 2;
  }
  return sum + *to;
}
static u32 early(u32 a, u32 b) {
  if (a < 32)
    return b;
  u32 kept = call(a);
  return b & 1 ? call(kept + b) + kept : kept;
}

#define GROUPS(GROUP, ONE) \
  GROUP(constants, 0x56ee53cd, \
        ONE(1, a + 0xabc) ONE(2, a - 0xfff) ONE(3, a & 0xff00ff00) ONE(4, a | 0xffffff00) \
        ONE(5, a ^ 0x01010101) ONE(6, 0x1fe - a) ONE(7, a | ~b) ONE(8, wide - 1) ONE(9, wide + 0xffffff00) \
        ONE(10, a == 0xf000000f) ONE(11, a ^ 0x4000) ONE(12, a | 0x10000) ONE(13, a & ~0x8000)) \
  GROUP(bits, 0x3f8242f1, \
        ONE(20, a >> 7 & 0x1fff) ONE(21, (s32)a >> 20 & 0xfff) ONE(22, (s32)a >> 24 & 0x1ff) \
        ONE(23, (s32)(a << 3) >> 9) ONE(24, (int8_t)a >> 2) ONE(25, a & 0xf00000ff) ONE(26, a & 0x7ffff) \
        ONE(27, inserted(a, b)) ONE(28, (a & ~0xff0) | (b & 0x1ff) << 4) ONE(29, a + (uint8_t)b) \
        ONE(30, a + (int16_t)b) ONE(31, narrow_loop(a, b)) ONE(32, words[a >> 8 & 0xff] ^ words[b >> 24])) \
  GROUP(products, 0x60c90ff7, \
        ONE(40, a * 9) ONE(41, a * 28) ONE(42, b + a * 20) ONE(43, b - a * 7) \
        ONE(44, (u64)a * b + wide) ONE(45, (s64)(s32)a * (s32)b + wide) ONE(46, (u64)a * b + c + a) \
        ONE(47, wide << (c & 63)) ONE(48, wide >> (c & 63)) ONE(49, (s64)wide >> (c & 63))) \
  GROUP(flags, 0x136aedb6, \
        ONE(50, carried(a, b, c)) ONE(51, c - (a < b)) ONE(52, c + (a >= b)) ONE(53, c | ((s32)a < (s32)b)) \
        ONE(54, a > b ? a - b : c) ONE(55, (s32)a > 0 ? a : 0) ONE(56, !a) ONE(57, a & 0x400 ? b : c) \
        ONE(58, a & 0xfffff000 ? b + c : c) ONE(59, a & 0xfff ? call(b) : c) ONE(60, (s32)(a - b) < 0 ? b : c) \
        ONE(61, (s64)wide > 0) ONE(62, (s64)wide < -1 ? b : c) ONE(63, a == -3u ? call(c) : b)) \
  GROUP(memory, 0x869177aa, \
        ONE(70, stepped(a, b)) ONE(71, halves[a & 0xff] += b) ONE(72, (int16_t)halves[b & 0xff]) \
        ONE(73, early(a, b)))

#define BODIES(name, hash, list) list
#define DEFINE(n, value) NOINLINE u64 shape##n(u32 a, u32 b, u32 c) { u64 wide = (u64)a << 32 | b; return value; }
GROUPS(BODIES, DEFINE)

static u32 run(u64 (*const *shapes)(u32, u32, u32)) {
  u32 hash = 0;
  for (; *shapes; shapes++)
    for (u32 n = 0; n < COUNT * COUNT; n++) {
      u64 result = (*shapes)(edges[n / COUNT], edges[n % COUNT], edges[n * 7 / 3 % COUNT]);
      hash = (hash << 5 | hash >> 27) * 0x9e3779b1 + (u32)result + 3 * (u32)(result >> 32);
    }
  return hash;
}

int main(void) {
  for (u32 n = 0; n < 256; n++)
    halves[n] = words[n] = n * 0x9e3779b1;
#define TRY(name, hash, list) static u64 (*const name[])(u32, u32, u32) = {list NULL}; CHECK(run(name) == hash);
#define NAME(n, value) shape##n,
  GROUPS(TRY, NAME)
}
