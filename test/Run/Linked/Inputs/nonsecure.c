// The non-secure image. It looks at every register each time that it gains control.

#include <stdint.h>

#include "crossing.h"

#define CHECK(holds) if (!(holds)) return __LINE__

void nothing(void);
int64_t wide(int a, int64_t b);
float half_of(float x);
int narrow(int index), may_read(void *p), call_back(int (*function)(int, float));

// r0 to r12, the flags, and s0 to s31.
uint32_t seen[46];
void *target;

#ifdef __ARM_FP
#define SEE_FLOATS "vstm r0, {s0-s31}\n"
#else
#define SEE_FLOATS
#endif
__attribute__((naked, used)) void see(void) {
  __asm__(".syntax unified\n push {r0-r4, lr}\n mrs r4, apsr\n mov lr, r4\n ldr r0, =seen\n"
          "ldr r4, [sp]\n stm r0!, {r1-r7}\n ldr r1, [sp, #16]\n mov r2, r8\n mov r3, r9\n mov r4, r10\n"
          "stm r0!, {r1-r4}\n mov r1, r11\n mov r2, r12\n mov r3, lr\n stm r0!, {r1-r3}\n" SEE_FLOATS
          "pop {r0-r4, pc}\n .ltorg");
}

// Calls the target with the same arguments, and looks at what comes back.
__attribute__((naked)) void watched(void) {
  __asm__("push {r4, lr}\n ldr r4, =target\n ldr r4, [r4]\n blx r4\n bl see\n pop {r4, pc}\n .ltorg");
}
#define WATCH(function) (target = function, (__typeof__(function) *)through)
static void *volatile through = watched;

// Apart, so that the secret is in no register of the caller's own.
__attribute__((noinline)) static int is_clean(void) {
  for (int i = 0; i < 46; ++i)
    if (seen[i] == SECRET)
      return 0;
  return seen[13] >> 28 != 15;
}

__attribute__((used)) int answer(int n, float x) { return is_clean() && x == 1.5f ? n + 1 : 0; }
__attribute__((naked)) int called_back(int n, float x) {
  __asm__("push {r4, lr}\n bl see\n bl answer\n pop {r4, pc}");
}

__attribute__((section(".start"))) int start(void) {
  WATCH(nothing)();
  CHECK(is_clean());
  CHECK(WATCH(wide)(1, 1LL << 40) == (1LL << 40) + 1 && is_clean());
  CHECK(WATCH(half_of)(5) == 2.5f && is_clean());
  CHECK(WATCH(narrow)(NARROW) == 0x34 && is_clean());
  CHECK(may_read(seen) && !may_read((void *)0x38000000));
  CHECK(WATCH(call_back)(called_back) == 1022 && is_clean());
  return 0;
}
