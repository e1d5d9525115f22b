; Without fast-math flags, llvm.fma rounds once and a product and a sum round twice. Work-group
; memory starts as its initializer says.

; With x = 1 + (2i + 1) / 4096, x * x has 25 bits, and the tiny addend decides its tie.
; ORACLE: from fractions import Fraction
; ORACLE: def word(i):
; ORACLE:     square = (4097 + 2 * i) ** 2
; ORACLE:     fused, apart = (square + (-1) ** i) // 2, round(Fraction(square, 2))
; ORACLE:     return fused - 2**23 + 0x3F800000 + 256 * (fused - apart)

@cleared = internal addrspace(3) global [21 x i32] zeroinitializer

declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.i32(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer.i32(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)
declare void @llvm.spv.group.memory.barrier.with.group.sync()

define void @main() "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %steps = mul i32 %id, 4096
  %bits = add i32 %steps, u0x3F800800
  %x = bitcast i32 %bits to float
  %odd = trunc i32 %id to i1
  %tiny = select i1 %odd, float 0xB9B0000000000000, float 0x39B0000000000000
  %fused = call float @llvm.fma.f32(float %x, float %x, float %tiny)
  %square = fmul float %x, %x
  %apart = fadd float %square, %tiny
  %fused.bits = bitcast float %fused to i32
  %apart.bits = bitcast float %apart to i32
  %difference = sub i32 %fused.bits, %apart.bits
  %scaled = mul i32 %difference, 256
  %both = add i32 %fused.bits, %scaled

  ; Each group leaves its words dirty for the next.
  %lane = and i32 %id, 7
  %index = sub i32 20, %lane
  %cell = getelementptr i32, ptr addrspace(3) @cleared, i32 %index
  %zero = load i32, ptr addrspace(3) %cell
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  store i32 77, ptr addrspace(3) %cell

  %sum = add i32 %both, %zero
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding.i32(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer.i32(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 %id)
  store i32 %sum, ptr addrspace(11) %slot
  ret void
}
