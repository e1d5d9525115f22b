; The version is the triple's, or else the oldest that will do, and each version's own rules hold.

; DEFINE: %{triple} =
; DEFINE: %{environment} =
; DEFINE: %{check} = %llc -mtriple=%{triple} %s -filetype=obj -o %t.spv \
; DEFINE:   && %spirv-tools/spirv-val --target-env %{environment} %t.spv && %spirv-tools/spirv-dis %t.spv | grep -F
; REDEFINE: %{triple} = spirv64
; REDEFINE: %{environment} = opencl1.2
; RUN: %{check} 'Version: 1.0'
; REDEFINE: %{triple} = spirv64v1.4
; REDEFINE: %{environment} = spv1.4
; RUN: %{check} 'Version: 1.4'
; REDEFINE: %{triple} = spirv32v1.0-unknown-unknown
; REDEFINE: %{environment} = opencl1.2
; RUN: %{check} 'Version: 1.0'
; REDEFINE: %{triple} = spirv64v1.2
; REDEFINE: %{environment} = opencl2.2
; RUN: %{check} 'Version: 1.2'
; REDEFINE: %{triple} = spirv64v1.6
; REDEFINE: %{environment} = spv1.6
; RUN: %{check} 'Version: 1.6'

; DEFINE: %{shader} = %llc -mtriple=%{triple} %S/../../Run/Vulkan/pointers.ll -filetype=obj -o %t.spv \
; DEFINE:   && %spirv-tools/spirv-val --target-env %{environment} %t.spv && %spirv-tools/spirv-dis %t.spv | grep -F
; REDEFINE: %{triple} = spirv-unknown-vulkan1.1-compute
; REDEFINE: %{environment} = vulkan1.1
; RUN: %{shader} 'Version: 1.3'
; REDEFINE: %{triple} = spirv-unknown-vulkan1.2-compute
; REDEFINE: %{environment} = vulkan1.2
; RUN: %{shader} 'Version: 1.5'
; REDEFINE: %{triple} = spirv1.5-unknown-vulkan1.3-compute
; REDEFINE: %{environment} = vulkan1.3
; RUN: %{shader} 'Version: 1.5'

; RUN: not %llc -mtriple=spirv-unknown-vulkan1.3-pixel %s -o - 2>&1 | FileCheck %s
; CHECK: the triple 'spirv-unknown-vulkan1.3-pixel' is not supported; the only shader stage is compute

@scratch = internal addrspace(3) global <2 x float> undef

define spir_kernel void @choose(ptr addrspace(1) %out, <2 x float> %a) {
  %id = call spir_func i32 @_Z12get_work_dimv()
  %first = icmp eq i32 %id, 1
  %b = load <2 x float>, ptr addrspace(3) @scratch
  %chosen = select i1 %first, <2 x float> %a, <2 x float> %b
  store <2 x float> %chosen, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z12get_work_dimv()
