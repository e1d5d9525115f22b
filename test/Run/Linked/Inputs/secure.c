// The secure image. It fills every register with a secret before each crossing.

#include <arm_cmse.h>
#include <stdint.h>
#include <stdio.h>

#include "crossing.h"

#define ENTRY __attribute__((cmse_nonsecure_entry))
#define NONSECURE __attribute__((cmse_nonsecure_call))
#define AT(address) (*(volatile uint32_t *)(address))

#ifdef __ARM_FP
#define SPILL_FLOATS "vldm %0, {s0-s31}\n"
#define FLOATS , "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15"
#else
#define SPILL_FLOATS
#define FLOATS
#endif
static const uint32_t secrets[32] = {[0 ... 31] = SECRET};

#define SPILL_SECRETS()                                                                          \
  __asm__ volatile(".syntax unified\n" SPILL_FLOATS "mov r0, %0\n ldm r0, {r0-r5}\n mov r8, r0\n" \
                   "mov r9, r0\n mov r10, r0\n mov r11, r0\n mov r12, r0\n msr apsr_nzcvq, r0"    \
                   :: "l"(secrets) : "r0", "r1", "r2", "r3", "r4", "r5", "r8", "r9", "r10", "r11",  \
                   "r12", "cc", "memory" FLOATS)

ENTRY void nothing(void) { SPILL_SECRETS(); }
ENTRY int64_t wide(int a, int64_t b) { SPILL_SECRETS(); return a + b; }
ENTRY float half_of(float x) { SPILL_SECRETS(); return x / 2; }
// The caller is not trusted to have extended this.
ENTRY int narrow(unsigned char index) { SPILL_SECRETS(); return index; }
ENTRY int may_read(void *p) { return cmse_check_address_range(p, 4, CMSE_NONSECURE | CMSE_MPU_READ) != 0; }

ENTRY int call_back(int (*function)(int, float)) {
  int NONSECURE (*back)(int, float) = (int NONSECURE (*)(int, float))cmse_nsfptr_create(function);
  volatile int kept = 1000;
  int held = kept;
  SPILL_SECRETS();
  return back(20, 1.5f) + held + cmse_nonsecure_caller();
}

static void open_memory(uint32_t controller, uint32_t first_byte, uint32_t bytes) {
  uint32_t per_word = 32 << (AT(controller + 0x14) + 5);
  for (uint32_t word = first_byte / per_word; word < (first_byte + bytes) / per_word; ++word)
    AT(controller + 0x18) = word, AT(controller + 0x1c) = ~0;
}

static void attribute(uint32_t region, uint32_t first, uint32_t last, uint32_t callable) {
  AT(0xe000edd8) = region, AT(0xe000eddc) = first, AT(0xe000ede0) = (last & ~31) | callable << 1 | 1;
}

int main(void) {
  open_memory(0x58007000, OTHER_IMAGE, 0x100000);
  attribute(0, OTHER_IMAGE, OTHER_IMAGE + 0xfffff, 0);
  attribute(1, GATES, GATES + 0xfff, 1);
  // The unit of attribution is on, code may be callable, and both states may use floats.
  AT(0xe000edd0) = 1, AT(0x50080014) = 1, AT(0xe000ed8c) = 3 << 10, AT(0xe002ed88) = 15 << 20;
  __asm__ volatile("msr msp_ns, %0\n dsb\n isb" ::"r"(OTHER_IMAGE + 0x100000) : "memory");
  int NONSECURE (*start)(void) = (int NONSECURE (*)(void))OTHER_IMAGE;
  printf("line %d\n", start());
}
