// A value outlives a loop that each item leaves at its own time.
// ORACLE: def word(i):
// ORACLE:     bits, rest = 0, given[i]
// ORACLE:     for _ in range(i % 7 + 1): bits, rest = bits << 1 | (rest % 3 == 0), rest // 2
// ORACLE:     return bits * 2 + rest

kernel void test(global uint *out, global const uint *given) {
  uint i = get_global_id(0), bits = 0, rest = given[i];
  int left = i % 7;
  do {
    bits = bits << 1 | rest % 3 == 0;
    rest /= 2;
  } while (left--);
  out[i] = bits * 2 + rest;
}
