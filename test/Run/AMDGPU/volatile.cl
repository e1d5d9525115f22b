// Each volatile access finishes before the next one starts. The simulator can tell on gfx11.
// FLAGS: -cl-std=CL2.0

__attribute__((noinline)) static uint exchange(volatile uint *p) {
  *p = 3;
  *p;
  return *p;
}

kernel void test(volatile global uint *out) {
  uint id = get_local_id(0);
  out[id] = 5;
  out[id];
  uint before = out[id];
  out[id] = before == 5 && exchange(out + id) == 3 ? 1 : 2;
}
