// Each work-item makes one count, with no device library.

#include "sieve.h"

kernel void test(global unsigned *counts) {
#ifdef __AMDGCN__
  unsigned id = __builtin_amdgcn_workitem_id_x();
#else
  unsigned id = get_local_id(0);
#endif
  counts[id] = count_primes(1000 * id);
}
