; Bit fields and a loop's tables need no constant extender.

; DEFINE: %{check} = -mtriple=hexagon -O2 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: %llc -global-isel %{check}
; RUN: %llc -fast-isel=false %{check}

; CHECK-LABEL: field:
; CHECK: r0 = extractu(r0,#13,#7)
define i32 @field(i32 %a) {
  %low = lshr i32 %a, 7
  %r = and i32 %low, 8191
  ret i32 %r
}

; CHECK-LABEL: marked:
; CHECK: r0 = setbit(r0,#16)
define i32 @marked(i32 %a) {
  %r = or i32 %a, 65536
  ret i32 %r
}

@links = external dso_local global [256 x i32]

; CHECK-LABEL: followed:
; CHECK: [[TABLE:r[0-9]+]] = ##links
; CHECK: memw([[TABLE]]+r{{[0-9]+}}<<#2)
define i32 @followed(i32 %start) {
entry:
  br label %loop
loop:
  %at = phi i32 [ %start, %entry ], [ %next, %loop ]
  %place = getelementptr i32, ptr @links, i32 %at
  %next = load i32, ptr %place
  %more = icmp sgt i32 %next, 5
  br i1 %more, label %loop, label %done
done:
  ret i32 %next
}
