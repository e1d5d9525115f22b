// What a kernel writes: global register variables, a locked loop, and assembly that overwrites
// the register that would address an aligned frame.
// FLAGS: -ffixed-r19 -fno-omit-frame-pointer

#include "../Inputs/check.h"

struct task {
  int id, count;
};
register struct task *running asm("r19");
register unsigned long stack_top asm("sp");
register void **frame asm("fp");

static NOINLINE int add_locked(int *p, int n) {
  int v;
  asm volatile("1: %0 = memw_locked(%1);\n %0 = add(%0,%2);\n memw_locked(%1,P3) = %0;\n"
               "if (!P3) jump 1b;\n"
               : "=&r"(v)
               : "r"(p), "r"(n)
               : "memory", "p3");
  return v;
}
static NOINLINE void become(struct task *next) { running = next; }
// Even a leaf has a frame of its own.
static NOINLINE void *callers_frame(void) { return frame[0]; }

static NOINLINE int spoil(int n) {
  volatile _Alignas(64) int aligned = n;
  volatile int run[n];
  run[0] = 5;
  asm volatile("r27 = #0; r26 = #0" : : "r"(run), "r"(&aligned) : "r26", "r27", "memory");
  return aligned + run[0];
}

int main(void) {
  struct task own = {3, 0}, *before = running;
  become(&own);
  int id = running->id, count = add_locked(&running->count, 4);
  running = before;
  CHECK(id == 3 && count == 4 && own.count == 4);
  CHECK(stack_top <= (unsigned long)&own && callers_frame() == frame);
  CHECK(spoil(OPAQUE(3)) == 8);
}
