// 64-bit atomics through a generic pointer that, by lane, reaches private, local or global memory.
// Flat ones do not work on scratch.
// FLAGS: -cl-std=CL2.0

#define KEEP __attribute__((noinline))
KEEP long add64(long *p, long n) { return __atomic_fetch_add(p, n, __ATOMIC_RELAXED); }
KEEP long max64(long *p, long n) { return __atomic_fetch_max(p, n, __ATOMIC_RELAXED); }
KEEP bool swap64(long *p, long old, long new) { return __atomic_compare_exchange_n(p, &old, new, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); }
KEEP int add32(int *p, int n) { return __atomic_fetch_add(p, n, __ATOMIC_RELAXED); }
global long far[64];
kernel void test(global uint *out) {
  local long near[64];
  long own;
  int id = get_local_id(0);
  long *p = id % 3 == 0 ? (long *)&own : id % 3 == 1 ? (long *)&near[id] : (long *)&far[id];
  *p = -12;
  bool ok = add64(p, 7) == -12 && max64(p, 1l << 40) == -5 && !swap64(p, 0, 1) && swap64(p, 1l << 40, -id);
  ok &= add32((int *)p, 0) == -id;
  out[id] = ok && *p == -id ? 1 : 2;
}
