// Divergent, uniform and irreducible control flow, and the values and booleans that cross it.
// FLAGS: -cl-std=CL2.0
// ORACLE: host

#include "Inputs/record.h"

INLINE void nested_branches(BUFFERS, uint own) {
  if (own & 16) {
    if (given[1] & 1)
      RECORD(given[2]);
    else
      RECORD(own);
    if (own & 32)
      RECORD(1);
  } else if (own & 64 || (given[3] > 5 && own & 128)) {
    RECORD(given[own % 7]);
  } else {
    RECORD(3);
  }
  // No lane takes the first, and every lane the second.
  if (ID > given[0])
    RECORD(*(constant uint *)((ulong)given[5] << 20));
  if (ID < given[0])
    RECORD(4);
}

// Each incoming value is uniform, and the phi is not.
INLINE void joins(BUFFERS, uint own) {
  uint word = given[4];
  ulong wide = given[5];
  bool flag = given[6] > 9;
  constant uint *pointer = given;
  if (own & 8) {
    RECORD(word);
    word = given[7], wide <<= 20, flag = (float)given[7] < 1, pointer += 9;
  }
  RECORD(word + wide + *pointer);
  if (flag)
    RECORD(1);
}

// All the lanes in the loop share these values, but leave it with different ones.
INLINE void leaving_loops(BUFFERS, uint own) {
  uint trip = 0, word;
  ulong wide = 1;
  float real = 0;
  bool odd, large;
  do {
    word = given[trip];
    wide = wide * 1000003 + word;
    real += 0.5f;
    odd = word & 1;
    large = (word ^ own) >> 31;
  } while (++trip <= own % 11);
  RECORD(trip);
  RECORD(given[trip] + word);
  RECORD(wide);
  RECORD(as_uint(real));
  RECORD(odd ? own : 5);
  if (large)
    RECORD(1);
  if (odd != large)
    RECORD(2);
}

INLINE void many_exits(BUFFERS, uint own) {
  uint outer, inner = 99, sum = 0;
  for (outer = 0; outer < 3 + given[0] % 4; ++outer) {
    for (inner = 0; inner < 6; ++inner) {
      uint choice = (own >> (outer + 3 * inner)) % 16;
      if (choice < 3)
        continue;
      if (choice == 3)
        break;
      if (choice == 4)
        goto next;
      if (choice == 5)
        goto done;
      if (given[outer * 6 + inner] % 23 == 0) {
        RECORD(sum);
        return;
      }
      sum += given[inner];
    }
    RECORD(inner);
  next:
    sum ^= inner;
  }
  RECORD(sum);
done:
  RECORD(outer * 100 + inner + sum);
}

// Booleans that lanes carry around a loop and set on different trips.
INLINE void carried_booleans(BUFFERS, uint own) {
  bool seen = false, all = true, first = own & 1, second = given[1] & 2;
  for (uint trip = 0; trip < own % 7; ++trip) {
    bool hit = (given[trip] ^ own) % 3 == 0, old = first;
    if (hit) {
      RECORD(seen);
      seen = true;
    } else if (trip & 1) {
      all &= own > given[trip];
    }
    first = second, second = old;
  }
  RECORD(seen + 2 * all + 4 * first + 8 * second);
}

INLINE void switches(BUFFERS, uint key) {
  uint result = 0;
  switch (key % 9) {
  case 0: result = given[1];
  case 1: RECORD(result += 2); break;
  case 2: case 5: result = given[2]; break;
  case 3: RECORD(3); return;
  case 4: while (result < key % 100) result += 7;
  default: result ^= given[3];
  }
  switch ((ulong)key % 3 << 40 | key % 2) {
  case 1: RECORD(result); break;
  case 1ul << 40: RECORD(~result); break;
  case (2ul << 40) + 1: RECORD(result * 3);
  }
}

// A cycle with three entries.
INLINE void irreducible(BUFFERS, uint key) {
  uint steps = 0, sum = 0;
  bool turned = false;
  if (key % 3 == 1)
    goto second;
  if (key % 3 == 2)
    goto third;
first:
  sum += given[steps++];
  if (sum % 5 == 0)
    goto third;
second:
  RECORD(sum ^= steps++);
  turned = !turned;
  if (steps > key % 17)
    goto done;
  if (key >> steps & 1)
    goto first;
third:
  sum = sum * 3 + turned;
  if (++steps < 20) {
    if (sum & 4)
      goto second;
    goto first;
  }
done:
  RECORD(sum + steps + turned);
}

NOINLINE uint early_returns(BUFFERS, uint own) {
  for (uint trip = 0; trip < 9; ++trip) {
    if ((own >> trip & 7) == 7)
      return trip;
    if (given[trip] == own)
      __builtin_trap();
    RECORD(trip);
  }
  return given[1];
}

kernel void test(BUFFERS) {
  uint own = given[64 + ID] >> 3;
  nested_branches(out, given, own);
  joins(out, given, own);
  leaving_loops(out, given, own);
  many_exits(out, given, own);
  carried_booleans(out, given, own);
  switches(out, given, own);
  irreducible(out, given, own);
  for (uint trip = 0; trip < given[0] % 16; ++trip) {
    switches(out, given, given[trip]);
    irreducible(out, given, given[trip]);
  }
  if (own % 5 == 0)
    return;
  RECORD(early_returns(out, given, own));
}
