// A trap ends its work-item, however deep in calls, and the others go on. A debug trap goes on too.
// DEVICES: spirv

// ORACLE: def word(i): return [1, 2, 3, 4 + i][i % 4]

typedef struct { long low, high; } Pair;

__attribute__((noinline, noreturn)) static void fail(void) { __builtin_trap(); }

__attribute__((noinline)) uint checked(uint value, uint banned) {
  if (value % 4 == banned)
    fail();
  return value;
}

__attribute__((noinline)) static Pair both(Pair given, global uint *mark) {
  given.low = checked(given.low, 1);
  *mark = 3;
  given.high = checked(given.high, 2);
  return given;
}

kernel void test(global uint *out, global const uint *given) {
  uint id = get_global_id(0);
  volatile global uint *mark = out + id;
  *mark = 1;
  __builtin_debugtrap();
  if (id % 4 == 0)
    __builtin_trap();
  *mark = 2;
  Pair pair = both((Pair){id, id}, out + id);
  *mark = 4 + (pair.low + pair.high) / 2;
}
