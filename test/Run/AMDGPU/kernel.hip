// HIP without its headers: templates, virtual calls, device variables, and LDS that is dynamic or
// that a function declares.
// ITEMS: 96
// LAUNCH: --lds=384
// ORACLE: def word(i):
// ORACLE:     side = given[95 - i] % 100
// ORACLE:     return (side * side if i % 3 else 3 * side) * [2, 3, 5, 7][i % 4] + 4560 + (i + 1) % 96

#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

__attribute__((constant)) unsigned primes[4] = {2, 3, 5, 7};
__device__ unsigned total;

__device__ void synchronize() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

struct Shape {
  __device__ virtual unsigned measure(unsigned side) const { return 3 * side; }
};
struct Square : Shape {
  __device__ unsigned measure(unsigned side) const override { return side * side; }
};

template <typename T> __device__ __attribute__((noinline)) T from_next(unsigned id) {
  __shared__ T values[96];
  values[id] = id;
  synchronize();
  return values[(id + 1) % 96];
}

extern "C" __attribute__((global)) void test(unsigned *out, const unsigned *given) {
  extern __shared__ unsigned sides[];
  unsigned id = __builtin_amdgcn_workitem_id_x();
  sides[id] = given[id] % 100;
  __hip_atomic_fetch_add(&total, id, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  unsigned next = from_next<short>(id);
  Shape triangle;
  Square square;
  const Shape *volatile shape = id % 3 ? &square : &triangle;
  out[id] = shape->measure(sides[95 - id]) * primes[id % 4] + total + next;
}
