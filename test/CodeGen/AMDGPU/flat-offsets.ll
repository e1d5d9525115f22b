; A flat access takes an offset only if its base lies in the same object.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s

; CHECK-LABEL: inside:
; CHECK: flat_load_dword v{{[0-9]+}}, v[0:1] offset:12
define i32 @inside(ptr %p) {
  %at = getelementptr inbounds i32, ptr %p, i64 3
  %v = load i32, ptr %at
  ret i32 %v
}

; CHECK-LABEL: pieces:
; CHECK: flat_load_dword v{{[0-9]+}}, v[{{[0-9:]+}}] offset:8
define <3 x i32> @pieces(ptr %p) {
  %v = load <3 x i32>, ptr %p
  ret <3 x i32> %v
}

; CHECK-LABEL: anywhere:
; CHECK-NOT: offset:
; CHECK: s_setpc_b64
define i32 @anywhere(ptr %p) {
  %at = getelementptr i32, ptr %p, i64 3
  %v = load i32, ptr %at
  ret i32 %v
}
