// primes.cl in HIP. ROCm's headers are not needed: these are the attributes and
// the built-in function behind __device__, __global__ and threadIdx.x.

__attribute__((device)) bool is_prime(unsigned n) {
  for (unsigned divisor = 2; divisor * divisor <= n; ++divisor)
    if (n % divisor == 0)
      return false;
  return n >= 2;
}

extern "C" __attribute__((global)) void test(unsigned *counts) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  for (unsigned n = 1000 * id; n != 1000 * (id + 1); ++n)
    counts[id] += is_prime(n);
}
