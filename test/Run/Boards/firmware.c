// A vector table, a timer's handler that computes while main does, inline assembly and the C library.

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(test) if (!(test)) return __LINE__
#define SYSTICK ((volatile uint32_t *)0xe000e010)

extern char __stack[];
void _start(void);

static volatile unsigned ticks, exception;
static volatile float level = 1;
static _Atomic unsigned events;

#if __ARM_ARCH == 6
// The core has no exclusive access, so the program says how to add.
unsigned __atomic_fetch_add_4(volatile void *at, unsigned more, int order) {
  unsigned mask;
  __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(mask)::"memory");
  unsigned old = *(unsigned *)at;
  *(unsigned *)at = old + more;
  __asm__ volatile("msr primask, %0" ::"r"(mask) : "memory");
  return old;
}
#define EVENTS (*(volatile unsigned *)&events)
#else
#define EVENTS events
#endif

__attribute__((interrupt)) static void on_tick(void) {
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
  ++ticks;
  level = level * 0.5f + 1;
  events += 2;
}

static void on_fault(void) { _Exit(255); }

__attribute__((section(".data.init.enter"), used)) void *const __interrupt_vector[16] = {
    __stack, _start, [2 ... 14] = on_fault, on_tick};

int main(void) {
  SYSTICK[1] = 20000;
  SYSTICK[0] = 7;
  unsigned rounds = 0;
  double sum = 0;
  uint64_t wide = 0;
  for (; ticks < 5; ++rounds) {
    sum += 0.25;
    wide += 0x100000001;
    ++events;
  }
  // The timer goes on while it is masked, and its handler runs as soon as it is not.
  unsigned mask, before;
  __asm__ volatile("cpsid i\n\tmrs %0, primask" : "=r"(mask)::"memory");
  before = ticks;
  __asm__ volatile("dsb\n\twfi" ::: "memory");
  CHECK(mask == 1 && ticks == before);
  SYSTICK[0] = 0;
  __asm__ volatile("msr primask, %0\n\tisb" ::"r"(0) : "memory");
  CHECK(ticks == before + 1 && exception == 15);
  CHECK(sum == rounds / 4.0 && wide / 0x100000001 == rounds);
  CHECK(EVENTS == rounds + 2 * ticks && level > 1.9f && level <= 2);

  char text[48];
  volatile double two = 2;
  snprintf(text, sizeof text, "%d %.4f %.2f %s", -7 / (int)two, sqrt(two), fmodf(7.5f, two), "done");
  CHECK(strcmp(text, "-3 1.4142 1.50 done") == 0 && printf("%s\n", text) > 0);

  // errno is thread-local.
  CHECK(strtol("99999999999", NULL, 10) == INT32_MAX && errno == ERANGE);
  return 0;
}
