; Elements of three lanes lie 12 bytes apart. A byte goes into a private word at a known place.
; A remainder has the sign of its dividend.

; ORACLE: def word(i): return given[3 * i + 2] + (0x11220044 | i << 8) - i % 7 + 5

@cell = internal global [2 x i32] [i32 u0x11223344, i32 5]

declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.i32(i32, i32, i32, i32, ptr)
declare target("spirv.VulkanBuffer", [0 x <3 x i32>], 12, 0) @llvm.spv.resource.handlefrombinding.v3i32(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.i32(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.v3i32(target("spirv.VulkanBuffer", [0 x <3 x i32>], 12, 0), i32)

define void @main() "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %in = call target("spirv.VulkanBuffer", [0 x <3 x i32>], 12, 0) @llvm.spv.resource.handlefrombinding.v3i32(i32 0, i32 1, i32 1, i32 0, ptr null)
  %element = call ptr addrspace(11) @llvm.spv.resource.getpointer.v3i32(target("spirv.VulkanBuffer", [0 x <3 x i32>], 12, 0) %in, i32 %id)
  %lanes = load <3 x i32>, ptr addrspace(11) %element
  %last = extractelement <3 x i32> %lanes, i32 2

  %byte = trunc i32 %id to i8
  store i8 %byte, ptr getelementptr (i8, ptr @cell, i32 1)
  %pair = load <2 x i32>, ptr @cell
  %words = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %pair)

  %negative = sub i32 0, %id
  %rest = srem i32 %negative, 7

  %both = add i32 %last, %words
  %sum = add i32 %both, %rest
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.i32(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer.i32(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 %id)
  store i32 %sum, ptr addrspace(11) %slot
  ret void
}
