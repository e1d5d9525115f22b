// The frame of each case in short-forms.py.

.macro each_register action, argument
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27
    \action \n, \argument
  .endr
.endm

// Seed 0 points every register into memory. The others make them small.
.macro seed_one n, seed
  .if \seed == 0
    r\n = ##memory + 2048 + 8 * \n
  .else
    r\n = #(\seed - 2) * (\n % 3) + (\seed - 1) * (\seed - 2) / 2 * 31
  .endif
.endm

.macro save_one n, unused
  memw(##registers + 4 * \n) = r\n
.endm

.irp seed, 0, 1, 2, 3
seed\seed:
  each_register seed_one, \seed
  p0 = cmp.gt(r2, #0)
  r29 = ##memory + 1024
  r30 = ##memory + 3072
  jumpr r31
.endr

// Code addresses differ between the two programs, so they are wiped.
save:
  each_register save_one
  save_one 29
  save_one 30
  r0 = p3:0
  memw(##registers + 4 * 28) = r0
  r0 = #0
  memw(##memory + 3076) = r0
  memw(##memory + 1020) = r0
  r29 = memw(##stack)
  jump report

// A return comes straight back.
.macro enter seed, back
  call refill
  call seed\seed
  r31 = ##\back
  memw(r30 + #4) = r31
.endm

.lcomm stack, 4
.globl main
main:
  memw(##stack) = r29
