// Carries, products, quotients, shifts and compares whose operands are in different banks.
// FLAGS: -cl-std=CL2.0
// ORACLE: host

#include "Inputs/record.h"

INLINE void carries(BUFFERS, ulong a, ulong b, bool in) {
  uint carry, borrow;
  RECORD(__builtin_addc(a, b, in, &carry));
  RECORD(__builtin_addc(a >> 32, b >> 32, carry, &carry) * 2ul + carry);
  RECORD(__builtin_subc(a, b, in, &borrow));
  RECORD(__builtin_subc(a >> 32, b >> 32, borrow, &borrow) * 2ul + borrow);
  RECORD(a + b + in);
  RECORD(a - b - in);
  RECORD((uint)a + (uint)b + (a < b));
  ulong sum;
  long difference;
  if (__builtin_add_overflow(a, b, &sum))
    RECORD(sum);
  RECORD(__builtin_sub_overflow((long)a, (long)b, &difference) ? difference : 1);
}

INLINE void products(BUFFERS, ulong a, ulong b) {
  RECORD(a * b);
  RECORD((ulong)(uint)a * (uint)b + a);
  RECORD((long)(int)a * (int)b + b);
  RECORD((uint)(a & 0xffffff) * (uint)(b & 0xffffff) + (uint)a);
  RECORD((long)((int)a >> 8) * ((int)b >> 8));
  RECORD((ushort)((ushort)a * (uint)(ushort)b));
}

INLINE void quotients(BUFFERS, ulong a, ulong b) {
  b |= 2;
  RECORD(a / b);
  RECORD((long)(a | 1) % (long)b);
  RECORD((uint)a % (uint)b);
  RECORD((int)(a | 1) / (int)b);
  RECORD((uint)(a & 0xffffff) / (uint)(b & 0xffffff));
  RECORD((short)a % (short)b);
  RECORD((uint)a / 7 + (int)b % -10);
  RECORD(a / 1000000007 + (long)b / 12);
}

INLINE void bits(BUFFERS, ulong a, ulong b, bool in) {
  RECORD((a << b) ^ (a >> (b >> 6)) + ((long)a >> (b >> 12)));
  RECORD(((uint)a << b) ^ ((uint)a >> (b >> 6)) + ((int)a >> (b >> 12)));
  RECORD((a & ~b) + (a | ~b) * 3 + ~(a ^ b) * 5);
  RECORD(((uint)a & (uint)b) | (~(uint)a & (uint)(b >> 32)));
  RECORD((a >> 29 & 0x1ff) + ((int)((uint)b << 7) >> 20) + (char)a + (ushort)(b >> 16));
  RECORD(__builtin_rotateleft32(a, b) + __builtin_rotateright64(a, b));
  RECORD(__builtin_popcountl(a) + __builtin_clzl(b | 1) * 100 + __builtin_ctzl(a | 1ul << 63) * 9999);
  RECORD((a < b) + 2 * ((long)a >= (long)b) + 4 * (a == b) + 8 * ((int)a > (int)b));
  RECORD(((short)a < (short)b) + 2 * ((uchar)a <= (uchar)b));
  RECORD(in ? a : b);
  RECORD(-(long)(in ^ (a > b)));
  RECORD(__builtin_elementwise_min((int)a, (int)b) + __builtin_elementwise_max(a, b));
}

// Inline constants end at -16 and 64, and a literal has only 32 bits.
INLINE void constants(BUFFERS, ulong a, bool in) {
  RECORD(((uint)a + 64) * -16 ^ ((uint)a - 17) * 65);
  RECORD((a & 0x80000000) + (a | 0xffffffff80000000) * 3 + (a ^ 0xfffffff0) * 5);
  RECORD((a & 0x3f800000) + (a ^ 0x3ff0000000000000) * 3 + (a + 0xffffffff) * 5);
  RECORD((a > 0x80000000) + 2 * ((long)a < -0x7fffffffl) + 4 * (a == 0xffffffff));
  RECORD(in ? 1000u : 2000u);
  RECORD(in ? 0x123456789 : -17l);
  RECORD(0x80000001u >> a | 0x123456789ul << a);
  RECORD((ushort)((ushort)a + 0x3c00) + ((short)a < -16));
}

INLINE void all_of(BUFFERS, ulong a, ulong b, bool in) {
  carries(out, given, a, b, in);
  products(out, given, a, b);
  quotients(out, given, a, b);
  bits(out, given, a, b, in);
}

constant ulong edges[8] = {0, -1, 0xffffffff, 0x80000000, 1ul << 63, -0x80000000l, 0x100000000, 3};

INLINE ulong pick(constant uint *given, uint index) {
  return index % 16 < 8 ? edges[index % 8] : ((ulong)given[index] << 32 | given[index + 9]) >> index / 4;
}

kernel void test(BUFFERS) {
  ulong own = pick(given, ID);
  for (uint trip = 0; trip < 7 + given[0] % 16; ++trip) {
    ulong shared = pick(given, trip), other = pick(given, 3 * trip + 1);
    all_of(out, given, shared, own, trip & 1);
    all_of(out, given, own, shared, ID & 16);
    all_of(out, given, shared, other, ID & 1);
    constants(out, given, own, trip & 1);
    constants(out, given, shared, ID & 1);
  }
}
