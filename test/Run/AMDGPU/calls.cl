// Calls that are recursive, indirect or made by only some lanes, with arguments of each kind.
// FLAGS: -cl-std=CL2.0
// ORACLE: host

#include "Inputs/record.h"
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

NOINLINE uint fibonacci(uint n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

NOINLINE bool is_odd(uint n, private uint *depth);
NOINLINE bool is_even(uint n, private uint *depth) {
  uint own = *depth + 1;
  bool result = !n || is_odd(n - 1, &own);
  *depth = own * 3;
  return result;
}
NOINLINE bool is_odd(uint n, private uint *depth) { return n && is_even(n - 1, depth); }

typedef ulong (*Step)(ulong, uint);
NOINLINE ulong add(ulong x, uint y) { return x + y; }
NOINLINE ulong shift(ulong x, uint y) { return x << y % 40; }
NOINLINE ulong with_id(ulong x, uint y) { return x * ID + fibonacci(y % 5); }
NOINLINE Step choose(uint key) { return key % 3 == 0 ? add : key % 3 == 1 ? shift : with_id; }
// Ends with a call whose target differs by lane.
NOINLINE ulong apply(Step step, ulong x) { return step(x, x >> 7); }

// More words than there are registers for arguments, and than there are for results.
NOINLINE long16 wide(char first, long16 a, short middle, int3 b, half h, bool flag, double last) {
  a.s0 += first + middle, a.s7 += b.x - b.z, a.sf += (long)(last * (float)h);
  return flag ? a : -a;
}

typedef struct { char tag; float real; ushort2 pair; } Small;
typedef struct { uint word[40]; char last; } Large;
NOINLINE Small small(Small in, uchar4 bytes) { return (Small){in.tag - bytes.w, -in.real, in.pair.yx}; }
NOINLINE Large large(uint index, Large in) {
  in.word[index] = in.last--;
  return in;
}

// The callee runs on other lanes than those whose values must survive it.
NOINLINE uint crowded(BUFFERS, uint own) {
  uint16 kept = *(constant uint16 *)given * own;
  uint8 shared = *(constant uint8 *)(given + 16);
  bool flag = own & 64;
  for (uint trip = 0; trip < own % 4; ++trip)
    if (own >> trip & 8)
      kept = kept.s123456789abcdef0 + fibonacci(trip + own % 3);
  uint8 sum = kept.lo + kept.hi * shared;
  return (sum.s0 ^ sum.s1) + (sum.s2 ^ sum.s3) + (sum.s4 ^ sum.s5) + (flag ? sum.s6 : sum.s7);
}

kernel void test(BUFFERS) {
  uint own = given[ID] >> 5, depth = own;
  RECORD(fibonacci(ID % 11) + fibonacci(given[0] % 8));
  RECORD(is_even(ID % 9, &depth));
  RECORD(depth);

  Step steps[3] = {shift, with_id, add};
  ulong x = own;
  for (uint trip = 0; trip < given[0] % 4 + 3; ++trip) {
    RECORD(x = steps[trip % 3](x, trip));
    if (own >> trip & 1)
      RECORD(x = choose(own + trip)(x, given[trip]));
  }
  RECORD(apply(choose(ID), x));

  long16 v = wide(-ID, (long16)(x >> 2) + 5, -300, (int3)(own, 0, 7), 2.5f, ID & 2, ID);
  RECORD(v.s0), RECORD(v.s7), RECORD(v.se), RECORD(v.sf);
  Small s = small((Small){ID, own, (ushort2)(ID, 60000)}, as_uchar4(own << 5));
  RECORD(s.tag), RECORD(as_uint(s.real)), RECORD(as_uint(s.pair));
  Large before = {{[0] = 1, [39] = own}, -5}, after = large(ID % 40, before);
  RECORD(after.word[0]), RECORD(after.word[39]), RECORD(after.last), RECORD(before.word[ID % 40]);

  uint outside = own * 7;
  if (ID % 3)
    outside = crowded(out, given, own);
  RECORD(outside + crowded(out, given, ~own));
}
