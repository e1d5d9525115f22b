; A store to a variable lane must not claim the whole vector's alignment, by which it would seem to
; miss every word but the first.

; RUN: %dag -mattr=+neon -stop-after=finalize-isel < %s | FileCheck %s --implicit-check-not='store (s32), align 16'
; CHECK: store

define void @put(ptr %p, i32 %n, i32 %x) {
  %v = load <4 x i32>, ptr %p, align 16
  %w = insertelement <4 x i32> %v, i32 %x, i32 %n
  store <4 x i32> %w, ptr %p, align 16
  ret void
}
