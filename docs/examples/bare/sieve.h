// Counts the primes in one thousand numbers. It divides nothing, so no chip
// needs a library for it.

static unsigned count_primes(unsigned first) {
  unsigned composite[32];
  for (unsigned word = 0; word != 32; word++)
    composite[word] = word == 0 && first == 0 ? 3 : 0;
  for (unsigned factor = 2; factor * factor < first + 1000; factor++)
    for (unsigned n = factor * factor; n < first + 1000; n += factor)
      if (n >= first)
        composite[(n - first) >> 5] |= 1u << ((n - first) & 31);

  unsigned count = 1000;
  for (unsigned word = 0; word != 32; word++)
    count -= __builtin_popcount(composite[word]);
  return count;
}
