; A shader's structure, its numthreads, and the math that GLSL.std.450 lacks. It asks for no
; capability beyond Shader, though its IR indexes with 64 bits.

; DEFINE: %{check} = %vulkan %s -o - | FileCheck %s --implicit-check-not=OpCapability
; RUN: %fast %{check}
; RUN: %global %{check}
; RUN: %dag %{check}

; CHECK: OpCapability Shader
; CHECK: OpExtInstImport "GLSL.std.450"
; CHECK: OpMemoryModel Logical GLSL450
; CHECK: OpEntryPoint GLCompute [[MAIN:%[0-9]+]] "main"
; CHECK: OpExecutionMode [[MAIN]] LocalSize 4 2 1
; CHECK: BuiltIn GlobalInvocationId
; CHECK: OpLoopMerge [[MERGE:%[0-9]+]] [[CONTINUE:%[0-9]+]] None
; CHECK: OpAccessChain
; CHECK: OpSelectionMerge
; CHECK: OpExtInst {{.*}} Log2
; CHECK-NEXT: OpFMul
; CHECK: [[CONTINUE]] = OpLabel
; CHECK: [[MERGE]] = OpLabel

@cells = internal addrspace(3) global [8 x float] undef

define void @main() "hlsl.numthreads"="4,2,1" "hlsl.shader"="compute" {
entry:
  %id = call i32 @llvm.spv.thread.id(i32 1)
  %index = zext i32 %id to i64
  %at = getelementptr [8 x float], ptr addrspace(3) @cells, i64 0, i64 %index
  br label %loop
loop:
  %x = load float, ptr addrspace(3) %at
  %done = fcmp uno float %x, 0.0
  br i1 %done, label %exit, label %body
body:
  %log = call float @llvm.log10.f32(float %x)
  store float %log, ptr addrspace(3) %at
  br label %loop
exit:
  ret void
}
