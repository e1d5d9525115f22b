@ A branch that ends an IT block is narrow where it reaches. Linux jumps by a count of bytes over
@ code that holds one.

@ DEFINE: %{text} = -triple=thumbv7-none-eabi -filetype=obj | llvm-readelf -x .text -
@ RUN: llvm-mc %s %{text} > %t && grep e0 %t
@ RUN: %mc %s %{text} | diff %t -
@ RUN: %mc -triple=thumbv7-none-eabi %s | %mc %{text} | diff %t -

  .syntax unified
  it le
  ble 1f
  it eq
  beq.w 1f
  it gt
  bgt 2f
  .space 600
1:
  .space 3000
2:
  bx lr
