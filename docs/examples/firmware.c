// Counts five ticks of the system timer, asleep between them. Any Cortex-M runs it.

#include <stdint.h>
#include <stdio.h>

// SysTick, which every core has at this address.
struct timer {
  uint32_t control, reload, current;
};
#define SYSTICK ((volatile struct timer *)0xe000e010)
enum { ENABLE = 1, INTERRUPT = 2, CORE_CLOCK = 4 };

static volatile unsigned ticks;

// picolibc's vector table names this.
void arm_systick_isr(void) {
  if (++ticks == 5)
    SYSTICK->control &= ~ENABLE;
}

int main(void) {
  SYSTICK->reload = 160000;
  SYSTICK->control = ENABLE | INTERRUPT | CORE_CLOCK;
  // A tick that came between the test and the sleep would be slept through, so it waits, masked.
  __asm__ volatile("cpsid i");
  while (ticks < 5)
    __asm__ volatile("wfi\n\tcpsie i\n\tisb\n\tcpsid i");
  printf("%u ticks\n", ticks);
  return 0;
}
