; Loads that go straight to LDS, which a read of LDS has to wait for.
;
; DEVICES: gfx9|gfx1030-wave64
; ORACLE: def word(i): return given[63 - i] + 3 * given[64 + i]

target triple = "amdgcn-amd-amdhsa"

@first = internal addrspace(3) global [64 x i32] poison
@second = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @first, i32 4, i32 0, i32 0)
  %numbers = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %in, i16 0, i32 1024, i32 u0x31027000)
  %offset = shl i32 %id, 2
  call void @llvm.amdgcn.raw.ptr.buffer.load.lds(ptr addrspace(8) %numbers, ptr addrspace(3) @second, i32 4, i32 %offset, i32 256, i32 0, i32 0)
  %mirrored = sub i32 63, %id
  %p = getelementptr i32, ptr addrspace(3) @first, i32 %mirrored
  %a = load i32, ptr addrspace(3) %p
  %q = getelementptr i32, ptr addrspace(3) @second, i32 %id
  %b = load i32, ptr addrspace(3) %q
  %thrice = mul i32 %b, 3
  %sum = add i32 %a, %thrice
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}
