// Unless -mtp names a register, each thread-local access asks __aeabi_read_tp, which an RTOS
// defines. r1 to r3 survive the call.
// FLAGS: -mtp=soft -ftls-model=local-exec
// CELLS: ^(?!v5te)

#include "../Inputs/check.h"

static _Thread_local int counter;
static _Thread_local _Alignas(32) long long table[700];

static _Alignas(64) char blocks[2][16384];
__attribute__((visibility("hidden"))) char *volatile current;

__attribute__((naked)) void *__aeabi_read_tp(void) {
  // Until there is a block, the C library gets its own.
  asm("adr r0, 1f; ldr r12, [r0]; ldr r0, [r0, r12]; cmp r0, #0; it eq\n"
      "mrceq p15, 0, r0, c13, c0, 3; bx lr; .p2align 2; 1: .word current - 1b");
}

NOINLINE int bump(int a, int b, int c, int d) {
  counter += a;
  table[699] += b;
  return counter + (int)table[699] + c * d;
}

int main(void) {
  current = blocks[0];
  int first = bump(1, 2, 3, 4);
  current = blocks[1];
  int second = bump(10, 20, 3, 4);
  current = blocks[0];
  int third = bump(1, 2, 0, 0);
  current = 0;
  return first != 15 || second != 42 || third != 6;
}
