// memcpy, memmove and memset, at lengths that are known and that are not, across address spaces.
// FLAGS: -cl-std=CL2.0

// ORACLE: def word(i):
// ORACLE:     own = bytearray(range(40))
// ORACLE:     own[0:8] = b"constant"
// ORACLE:     own[3 : 3 + i % 20] = own[1 : 1 + i % 20]
// ORACLE:     own[10 : 10 + i % 9] = own[13 : 13 + i % 9]
// ORACLE:     own[4:40] = own[0:36]
// ORACLE:     own[30 : 30 + i % 5] = [i] * (i % 5)
// ORACLE:     own[16:24] = [0xa5] * 8
// ORACLE:     own[0 : i % 4] = given[i].to_bytes(4, "little")[: i % 4]
// ORACLE:     return sum(byte * 31**k for k, byte in enumerate(own))

constant char text[] = "constant";

kernel void test(global uint *out, global uint *given) {
  uint id = get_global_id(0);
  local uchar rows[64][40];
  uchar own[40] __attribute__((aligned(4)));
  for (int k = 0; k != 40; ++k)
    own[k] = k;
  __builtin_memcpy(own, text, 8);
  __builtin_memmove(own + 3, own + 1, id % 20);
  __builtin_memmove((generic uchar *)own + 10, own + 13, id % 9);
  __builtin_memmove(own + 4, own, 36);
  __builtin_memset(own + 30, id, id % 5);
  __builtin_memset(own + 16, 0xa5, 8);
  __builtin_memmove(own, given + id, id % 4);
  __builtin_memcpy(rows[id], own, 40);
  uint hash = 0;
  for (int k = 39; k >= 0; --k)
    hash = hash * 31 + rows[id][k];
  out[id] = hash;
}
