// Constraints with alternatives, and those that allow memory, keep each lane's value.

kernel void test(global uint *out) {
  uint id = get_local_id(0), a = id, b = id + 1, c = id + 2, d = id + 3, e = id + 4, f, g, h;
  __asm__ volatile("" : "+m,r"(a) : : "memory");
  __asm__ volatile("" : "+r,m"(b) : "r,m"(a) : "memory");
  __asm__ volatile("" : "=r,v"(f) : "0,0"(c));
  __asm__ volatile("" : "=r,m"(h) : "0,0"(d));
  __asm__("v_lshlrev_b32 %0, 1, %0" : "+m,v"(d));
  __asm__("v_lshlrev_b32 %0, 2, %0" : "+rm"(e));
  __asm__("v_mov_b32 %0, %1" : "=m,v"(g) : "r,v"(id));
  bool kept = a == id && b == id + 1 && f == id + 2 && h == id + 3;
  out[id] = kept && d == 2 * (id + 3) && e == 4 * (id + 4) && g == id ? 1 : 2;
}
