// Inline assembly may name the registers that address the frame. The frame then takes others.

#include "../Inputs/check.h"

static NOINLINE void touch(volatile void *p) { asm volatile("" : : "r"(p) : "memory"); }

#define SPOILING(name, ...)                                                                        \
  static NOINLINE int name(int n) {                                                                \
    volatile _Alignas(64) int aligned = n;                                                         \
    volatile int run[n];                                                                           \
    run[0] = 5;                                                                                    \
    touch(run), touch(&aligned);                                                                   \
    asm volatile(__VA_ARGS__);                                                                     \
    touch(run);                                                                                    \
    return aligned + run[0];                                                                       \
  }
SPOILING(r7, "mov r7, pc" : : : "r7")
SPOILING(r11, "mov r11, pc" : : : "r11")
SPOILING(three, "mov r6, pc; mov r7, pc; mov r11, pc" : : : "r6", "r7", "r11")

// Linux takes a system call's number in r7.
static NOINLINE int process(int n) {
  volatile int run[n];
  register int number asm("r7") = 20, result asm("r0");
  run[0] = 1;
  asm volatile("svc 0" : "=r"(result) : "r"(number) : "memory");
  return result * run[0];
}

// With none left, a function does without a frame pointer.
static NOINLINE int all(int n) {
  volatile int own = n;
  asm volatile("mov r7, pc; mov r11, pc" : : : "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11");
  return own;
}

// The platform's frame pointer leads to the caller's, and to the return address.
static NOINLINE int is_chained(void *outer) {
  void **record;
#ifdef __thumb__
  asm volatile("mov %0, r7" : "=r"(record) : : "r8", "r10");
#else
  asm volatile("mov %0, r11" : "=r"(record) : : "r8", "r10");
#endif
  return record == __builtin_frame_address(0) && record[0] == outer &&
         record[1] == __builtin_return_address(0);
}

int getpid(void);
int main(void) {
  CHECK(r7(OPAQUE(3)) == 8 && r11(OPAQUE(3)) == 8 && three(OPAQUE(3)) == 8);
  CHECK(process(OPAQUE(3)) == getpid());
  CHECK(all(OPAQUE(3)) == 3);
  CHECK(is_chained(__builtin_frame_address(0)));
}
