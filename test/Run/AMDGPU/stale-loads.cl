// The scalar cache does not see vector stores, so a uniform load that may follow one cannot use it.
// The items have to be one wave.
// DEVICES: gfx9|wave64
// ORACLE: def word(i): return 7 + 8 + (given[64] + 1 + 2) + 9 + given[66] + 64 + 5

__attribute__((noinline)) void put(global uint *word, uint value) { *word = value; }

kernel void test(global uint *restrict out, global uint *restrict given) {
  uint id = get_local_id(0), none = get_group_id(0), sum = 0;
  for (uint trip = 0; trip != none + 3; ++trip) {
    sum += given[64 + none * trip];
    given[64] = trip + 1;
  }
  given[id] = id;
  sum += given[7 + none];
  if (id == 20)
    given[67] = 8;
  sum += given[67 + none];
  put(given + 65, 9);
  sum += given[65];
  atomic_inc(given + 66 + none);
  sum += given[66];
  out[id] = 5;
  out[id] = sum + out[none];
}
