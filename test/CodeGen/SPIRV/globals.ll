; Linkage, alignment, and addresses in initializers.

; RUN: %fast %s -o - | FileCheck %s --implicit-check-not=LinkageAttributes
; RUN: %fast %s -filetype=obj -o - | %spirv-tools/spirv-val

; CHECK: OpName [[TABLE:%[0-9]+]] "table"
; CHECK-DAG: LinkageAttributes "use" Export
; CHECK-DAG: LinkageAttributes "elsewhere" Import
; CHECK-DAG: LinkageAttributes "third" Export
; CHECK-DAG: LinkageAttributes "imported" Import
; CHECK-DAG: OpDecorate [[TABLE]] Alignment 64
; CHECK-DAG: OpDecorate [[TABLE]] Constant
; CHECK: [[START:%[0-9]+]] = OpSpecConstantOp {{%[0-9]+}} ConvertPtrToU [[TABLE]]
; CHECK: [[THIRD:%[0-9]+]] = OpSpecConstantOp {{%[0-9]+}} IAdd [[START]]
; CHECK: OpVariable {{%[0-9]+}} CrossWorkgroup [[THIRD]]

@table = internal addrspace(2) constant [4 x i16] [i16 1, i16 2, i16 3, i16 4], align 64
@third = addrspace(1) global ptr addrspace(2) getelementptr (i16, ptr addrspace(2) @table, i32 2)
@elsewhere = external addrspace(1) global i32

declare spir_func void @imported(ptr addrspace(1))
declare spir_func void @unused()

define linkonce_odr spir_func void @inline() {
  call spir_func void @imported(ptr addrspace(1) @elsewhere)
  ret void
}

define spir_func void @use() {
  call spir_func void @inline()
  ret void
}
