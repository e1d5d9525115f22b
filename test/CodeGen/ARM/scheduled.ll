; For a core that runs in order, other work comes between a load and its use.

; RUN: %dag -O2 -mcpu=cortex-a7 < %s | FileCheck %s
; RUN: %dag -O2 -mcpu=cortex-a15 < %s | FileCheck %s --check-prefix=OWN

; CHECK: ldr
; CHECK: eor
; CHECK: add
; OWN: ldr
; OWN: add
; OWN: eor
define i32 @waits(ptr %p, i32 %a, i32 %b) {
  %loaded = load i32, ptr %p
  %sum = add i32 %loaded, 7
  %other = xor i32 %a, %b
  %r = mul i32 %sum, %other
  ret i32 %r
}
