; Vectors of floats are exact unless the program or the command line gives leave. qemu runs only
; the first kind.

; DEFINE: %{hvx} = -mcpu=hexagonv68 -mattr=+hvxv68,+hvx-length128b
; DEFINE: %{ours} = %llc -mtriple=hexagon %{hvx} -verify-machineinstrs %s -o -
; RUN: %{ours} | FileCheck %s --check-prefixes=CHECK,SCALAR
; RUN: %{ours} -mattr=+hvx-qfloat -global-isel | FileCheck %s --check-prefixes=CHECK,NEAR
; RUN: llc -mtriple=hexagon %{hvx} -mattr=+hvx-qfloat %s -o - | FileCheck %s --check-prefix=NEAR
; RUN: %{ours} -mattr=+hvx-ieee-fp -fast-isel | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: llc -mtriple=hexagon %{hvx} -mattr=+hvx-ieee-fp,-hvx-qfloat %s -o - | FileCheck %s --check-prefix=EXACT

; SCALAR-COUNT-32: sfadd
; NEAR: .qf32 = vadd(v0.sf,v1.sf)
; NEAR: v0.sf = v{{[0-9]+}}.qf32
; EXACT: v0.sf = vadd(v0.sf,v1.sf)
define <32 x float> @sum(<32 x float> %a, <32 x float> %b) {
  %sum = fadd <32 x float> %a, %b
  ret <32 x float> %sum
}

; SCALAR: .qf16 = vmpy(v0.hf,v1.hf)
; NEAR: .qf16 = vmpy(v0.hf,v1.hf)
; NEAR: v0.hf = v{{[0-9]+}}.qf16
; EXACT: v0.hf = vmpy(v0.hf,v1.hf)
define <64 x half> @product(<64 x half> %a, <64 x half> %b) {
  %product = fmul fast <64 x half> %a, %b
  ret <64 x half> %product
}

; CHECK-LABEL: choose:
; CHECK: q0 = vcmp.gt(v1.sf,v0.sf)
; CHECK: vmux(q0,v2,v3)
define <32 x i32> @choose(<32 x float> %a, <32 x float> %b, <32 x i32> %c, <32 x i32> %d) {
  %less = fcmp nnan nsz olt <32 x float> %a, %b
  %chosen = select <32 x i1> %less, <32 x i32> %c, <32 x i32> %d
  ret <32 x i32> %chosen
}
