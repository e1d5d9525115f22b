// Each work-item counts the primes in its own thousand numbers.

bool is_prime(uint n) {
  for (uint divisor = 2; divisor * divisor <= n; ++divisor)
    if (n % divisor == 0)
      return false;
  return n >= 2;
}

kernel void test(global uint *counts) {
  uint id = get_global_id(0);
  for (uint n = 1000 * id; n != 1000 * (id + 1); ++n)
    counts[id] += is_prime(n);
}
