; Frames, unwind tables, both conventions for unnamed arguments, and if-conversion.

; RUN: %fast %s -o - | FileCheck %s --check-prefixes=CHECK,MUSL
; RUN: %global %s -o - | FileCheck %s --check-prefixes=CHECK,MUSL
; RUN: %dag %s -o - | FileCheck %s --check-prefixes=CHECK,MUSL
; RUN: %dag -mtriple=hexagon-unknown-elf %s -o - | FileCheck %s --check-prefixes=CHECK,ELF
; RUN: %dag -mattr=+long-calls %s -o - | grep 'call ##print'

declare void @print(i32, ...)

; CHECK-LABEL: unnamed:
; CHECK: allocframe(#
; CHECK-DAG: .cfi_def_cfa r30, 8
; CHECK-DAG: .cfi_offset r31, -4
; CHECK-DAG: .cfi_offset r30, -8
; MUSL-DAG: r1 = #7
; ELF-DAG: memw(r29+#0) = #7
; CHECK: dealloc_return
define void @unnamed(i32 %first) {
  call void (i32, ...) @print(i32 %first, i32 7)
  ret void
}

; CHECK-LABEL: leaf:
; CHECK-NOT: allocframe
; CHECK: if ({{!?}}p0.new) memw(r0+#0) = r1
; CHECK-NOT: jump{{[: ]}}
; CHECK: .size leaf
define void @leaf(ptr %to, i32 %value) "frame-pointer"="non-leaf" {
  %positive = icmp sgt i32 %value, 0
  br i1 %positive, label %store, label %done
store:
  store i32 %value, ptr %to
  br label %done
done:
  ret void
}
