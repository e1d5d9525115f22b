; An intrinsic needs the version that its instruction came with.

; RUN: %fast %s -o - | FileCheck %s
; RUN: %global %s -o - | FileCheck %s
; RUN: %dag %s -o - | FileCheck %s
; RUN: not %llc -mtriple=hexagon -mcpu=hexagonv65 %s -o %t.s 2>&1 | FileCheck %s --check-prefix=OLD

; CHECK: r1:0 = dfadd(r1:0,r3:2)
; OLD: error: {{.*}}'sum': on hexagonv65, the intrinsic llvm.hexagon.F2.dfadd is not supported
define double @sum(double %a, double %b) {
  %sum = call double @llvm.hexagon.F2.dfadd(double %a, double %b)
  ret double %sum
}
