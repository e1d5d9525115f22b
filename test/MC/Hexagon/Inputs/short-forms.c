// The state that each case of short-forms.py starts from, and a digest of what it leaves.

#include <stdio.h>

_Alignas(8) unsigned memory[1024], registers[31];

void refill(void) {
  for (unsigned i = 0; i < 1024; i++)
    memory[i] = i * 0x9e3779b1;
}

void report(void) {
  unsigned digest = 0;
  for (int i = 0; i < 1024; i++)
    digest = digest * 33 + memory[i] + registers[i % 31];
  printf("%08x\n", digest);
}
