; On gfx90a, a 64-bit shift must not find its amount in the last register that the wave has.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %by = call i32 asm "v_mov_b32 $0, $1", "={v7},v"(i32 %id)
  %wide = zext i32 %by to i64
  %bit = shl i64 1, %wide
  %back = lshr i64 %bit, %wide
  %one = trunc i64 %back to i32
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %one, ptr addrspace(1) %slot
  ret void
}
