// Both instruction sets in one file, calling each other.

#define FUNCTION(name) .global name; .type name, %function; name:

.syntax unified
.text

.macro double register
  add \register, \register
.endm

.arm
FUNCTION(from_arm)
  .fnstart
  push {r4, lr}
  .save {r4, lr}
  bl in_thumb
  ldr r4, =0x10000001
  add r0, r4
  pop {r4, pc}
  .fnend
  .ltorg

.thumb
FUNCTION(in_thumb)
  cbz r0, 1f
  cmp r0, #5
  // -mimplicit-it supplies what is missing.
  addgt r0, #100
  double r0
1:bx lr

FUNCTION(pick)
  tbb [pc, r0]
0:.byte (1f - 0b) / 2, (2f - 0b) / 2
1:adr r0, in_thumb
  bx lr
2:movw r0, #:lower16:greeting
  movt r0, #:upper16:greeting
  bx lr

.section .rodata
greeting: .asciz "hello @ home"

.section .note.GNU-stack, "", %progbits
