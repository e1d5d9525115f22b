; -opt-bisect-limit leaves out our optional passes, and none that the code needs.

; DEFINE: %{none} = -O2 -opt-bisect-limit=0 -verify-machineinstrs %s -o %t.s 2>&1 | FileCheck %s
; RUN: %llc -mtriple=armv7-linux-gnueabihf -global-isel %{none} --check-prefix=ARM
; RUN: grep adds %t.s
; RUN: %llc -mtriple=hexagon %{none} --check-prefix=HEXAGON
; RUN: grep add %t.s

; ARM: NOT running pass {{.*}} Cut very long blocks
; ARM: NOT running pass {{.*}} Combine selected instructions
; HEXAGON: NOT running pass {{.*}} Form Hexagon packets
define i64 @sum(i64 %a, i64 %b) {
  %sum = add i64 %a, %b
  ret i64 %sum
}
