// Volatile doublewords, and exclusive accesses whose second register is implied.
// CELLS: ^(?!v5te|arm1176)

#include "../Inputs/check.h"

static volatile long long device = 0x1122334455667788;
static volatile double gauge = 1.5;

// The operands before it push the doubleword off any pair that luck would give.
static NOINLINE long long exchange(int a, long long *p, long long new) {
  long long old;
  int failed;
  asm volatile("1: ldrexd %1, [%2]; strexd %0, %3, [%2]; cmp %0, #0; bne 1b"
               : "=&r"(failed), "=&r"(old)
               : "r"(p), "r"(new), "r"(a)
               : "cc", "memory");
  return old;
}

int main(void) {
  device = device + 0x100000001;
  gauge = gauge * 2;
  CHECK(device == 0x1122334555667789 && gauge == 3);
#if __ARM_ARCH_PROFILE == 'A'
  static _Alignas(8) long long cell = 0x0102030405060708;
  CHECK(exchange(1, &cell, OPAQUE(0x0a0b0c0d01020304)) == 0x0102030405060708);
  CHECK(cell == 0x0a0b0c0d01020304);
#endif
}
