; From gfx11 on, a scalar load rounds its base and its offset down apart. Here only their sum is aligned.
target triple = "amdgcn-amd-amdhsa"

@words = internal addrspace(4) constant [3 x i32] [i32 7, i32 1, i32 9], align 4

define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  %zero = call i32 @llvm.amdgcn.workgroup.id.x()
  %odd = or i32 %zero, 1
  %base = getelementptr i8, ptr addrspace(4) @words, i32 %odd
  %at = getelementptr i8, ptr addrspace(4) %base, i64 3
  %one = load i32, ptr addrspace(4) %at, align 4
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %one, ptr addrspace(1) %slot
  ret void
}
