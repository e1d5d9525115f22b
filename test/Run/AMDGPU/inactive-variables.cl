// What is computed in the whole wave may pass through variables, also at -O0.

int set_inactive(int, int) __asm__("llvm.amdgcn.set.inactive.i32");
int whole_wave(int) __asm__("llvm.amdgcn.strict.wwm.i32");

kernel void test(global uint *out) {
  int id = get_local_id(0);
  if (id % 2) {
    out[id] = 1;
    return;
  }
  int filled = set_inactive(id, 77);
  int doubled = filled * 2;
  // Each lane takes its neighbour's.
  int swapped = __builtin_amdgcn_update_dpp(0, doubled, 0xb1, 15, 15, false);
  out[id] = whole_wave(swapped) == 154 ? 1 : 2;
}
