@ Steps that are spelled out make upstream's table, also by way of our own text.

@ DEFINE: %{table} = -triple=armv7-none-eabi -filetype=obj | llvm-readelf -x .ARM.extab -
@ RUN: llvm-mc %s %{table} > %t && grep 0x00000000 %t
@ RUN: %mc %s %{table} | diff %t -
@ RUN: %mc -triple=armv7-none-eabi %s | %mc %{table} | diff %t -

.fnstart
.save {r4, lr}
.pad #8
.unwind_raw 4, 0xb1, 1
.movsp r4
.pad #16
  bx lr
.fnend
