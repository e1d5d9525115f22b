; LLVM 19's own intrinsics, with a buffer from clang 22's.

; ORACLE: def word(i): return (i % 4 != 0) + 2 * (i % 4 == 3) + 4 * (2 + i) + 1000 * (i > 15)

declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)

define void @main() "hlsl.numthreads"="8,1,1" "hlsl.shader"="compute" {
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %low = trunc i32 %id to i2
  %lanes = bitcast i2 %low to <2 x i1>
  %any = call i1 @llvm.spv.any.v2i1(<2 x i1> %lanes)
  %all = call i1 @llvm.spv.all.v2i1(<2 x i1> %lanes)
  %x = uitofp i32 %id to float
  %between = call float @llvm.spv.lerp.f32(float 8.0, float 12.0, float %x)
  %root = call float @llvm.spv.rsqrt.f32(float %x)
  %small = fcmp olt float %root, 0x3FD0400000000000

  %a = zext i1 %any to i32
  %b = select i1 %all, i32 2, i32 0
  %c = fptoui float %between to i32
  %d = select i1 %small, i32 1000, i32 0
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 %id)
  store i32 %sum, ptr addrspace(11) %slot
  ret void
}
