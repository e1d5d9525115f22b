// ds_append and ds_consume, at an address that is not a constant.

// ORACLE: def word(i): return 1

kernel void test(global uint *out, global const uint *given) {
  local int counts[8];
  uint id = get_local_id(0), which = given[0] % 4 + 1;
  if (id < 8)
    counts[id] = 100 * id;
  barrier(CLK_LOCAL_MEM_FENCE);
  int before = 100 * which, after = before;
  // These items are in one wave, and the first lane is not among them.
  if (id >= 3 && id < 30 && id % 3 == 0) {
    before = __builtin_amdgcn_ds_append(&counts[which + 1]) - 100;
    after = __builtin_amdgcn_ds_consume(&counts[which]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = before == 100 * which && after == before && counts[which] == before - 9 &&
            counts[which + 1] == before + 109;
}
