// A kernel that reads only its sizes asks the runtime for no host calls and no heap.
// LAUNCH: --no-host

#define DEVICE __attribute__((device))
extern "C" DEVICE unsigned long __ockl_get_local_size(unsigned axis);
extern "C" DEVICE unsigned long __ockl_get_num_groups(unsigned axis);

__attribute__((noinline)) DEVICE unsigned size(unsigned axis) { return __ockl_get_local_size(axis); }

extern "C" __attribute__((global)) void test(unsigned *out) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  bool ok = __builtin_amdgcn_workgroup_size_x() == 64 && size(id % 3) == (id % 3 ? 1 : 64);
  out[id] = ok && __ockl_get_num_groups(id % 3) == 1 ? 1 : 2;
}
