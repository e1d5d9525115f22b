// Sieves the primes below 100,000: loops, 64-bit sums, floats and a call.

#include <stdio.h>

enum { LIMIT = 100000 };

int main(void) {
  static char composite[LIMIT];
  int count = 0;
  long long sum = 0;
  for (int n = 2; n < LIMIT; n++) {
    if (composite[n])
      continue;
    count++;
    sum += n;
    for (int multiple = 2 * n; multiple < LIMIT; multiple += n)
      composite[multiple] = 1;
  }
  printf("%d primes, mean %.2f\n", count, (double)sum / count);
}
