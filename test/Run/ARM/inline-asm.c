// Instructions in inline assembly, with GCC's constraints and modifiers, in both instruction sets.
// CELLS: ^(?!v5te|arm1176)

#include "../Inputs/check.h"

__asm__(".text\n"
        ".balign 4\n"
        ".type triple, %function\n"
#ifdef __thumb__
        ".thumb_func\n"
#endif
        "triple: add r0, r0, r0, lsl #1\n"
        "bx lr");
int triple(int);

__attribute__((naked)) NOINLINE int difference(int a, int b) { __asm__("sub r0, r0, r1\n bx lr"); }

NOINLINE int classify(int value) {
  int doubled;
  __asm__ goto("adds %0, %1, %1\n beq %l[zero]\n bmi %l[negative]"
               : "=r"(doubled) : "r"(value) : "cc" : zero, negative);
  return doubled;
zero:
  return 100;
negative:
  return 200 + doubled;
}

NOINLINE int count_down(int from) {
  int rounds = 0;
again:
  ++rounds;
  __asm__ goto("cmp %0, %1\n blt %l2" : : "r"(rounds), "r"(from) : "cc" : again);
  return rounds;
}

int main(void) {
  CHECK(triple(14) == 42 && difference(9, 4) == 5);
  CHECK(classify(4) == 8 && classify(0) == 100 && classify(-3) == 194 && count_down(5) == 5);

  int word, memory[2] = {11, 22};
  __asm__("ldr %0, =0x12345678\n b 1f\n .ltorg\n 1:" : "=r"(word));
  CHECK(word == 0x12345678);
  __asm__("ldr %0, %1\n add %0, %0, %2" : "=&l"(word) : "m"(memory[1]), "I"(255));
  CHECK(word == 277);
  __asm__("ldrex %0, %1\n clrex" : "=r"(word) : "Q"(memory[0]));
  CHECK(word == 11);
  __asm__("movw %0, #%L1\n bic %0, %0, #%B2" : "=r"(word) : "i"(0x1234ff), "K"(~15));
  CHECK(word == 0x34f0);
  __asm__("cmp %1, #0\n ite eq\n moveq %0, #1\n movne %0, #%c2" : "=r"(word) : "r"(word), "n"(7) : "cc");
  CHECK(word == 7);

  long long wide = OPAQUE(0x1ffffffff), stored = 0x1122334455667788;
  __asm__("adds %Q0, %Q0, #1\n adc %R0, %R0, #0" : "+r"(wide) : : "cc");
  CHECK(wide == 0x200000000);
  __asm__("ldrd %0, %H0, [%1]" : "=r"(wide) : "r"(&stored), "m"(stored));
  CHECK(wide == stored);

#if __ARM_FP & 8
  double real = OPAQUE(6.25);
  __asm__("vsqrt.f64 %P0, %P0" : "+w"(real));
  CHECK(real == 2.5);
#endif
#ifdef __ARM_FP
  float single;
  __asm__("vneg.f32 %0, %1" : "=t"(single) : "t"(OPAQUE(1.5f)));
  CHECK(single == -1.5f);
#endif
#ifdef __ARM_NEON
  typedef int quad __attribute__((vector_size(16)));
  quad lanes = {1, 2, 3, OPAQUE(4)};
  __asm__("vadd.i32 %q0, %q0, %q0\n vswp %e0, %f0" : "+w"(lanes));
  CHECK(lanes[0] == 6 && lanes[1] == 8 && lanes[2] == 2);
#endif
}
