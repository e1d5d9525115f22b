@ Before Thumb-2, a call reaches 4 MiB.

@ RUN: %mc -triple=thumbv6m-none-eabi -filetype=obj %s -o %t.o
@ RUN: not %mc -triple=thumbv5te-none-eabi -filetype=obj %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error

  bl near
  .space 0x3ffffa
@ CHECK: :[[@LINE+1]]:{{.*}}error:
  bl far
near:
  .space 0x400000
far:
