; The last quad has one item. Its three helpers compute for it, but store and count nothing.
;
; ITEMS: 37
; ORACLE: def word(i):
; ORACLE:     return 1000 + ((i ^ 1) % 32 + 5) * 2 + 37 * 65536 + (1 if i == 36 else 4) * 256

target triple = "amdgcn-amd-amdhsa"

@count = internal addrspace(3) global i32 poison

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 0, ptr addrspace(3) @count
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  atomicrmw add ptr addrspace(3) @count, i32 1 monotonic
  store volatile i32 1000, ptr addrspace(1) %to

  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %counted = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane)
  %low = and i32 %counted, 31
  %raised = add i32 %low, 5
  %soft = call i32 @llvm.amdgcn.softwqm.i32(i32 %raised)
  %beside = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %soft, i32 177, i32 15, i32 15, i1 true)
  %quad = call i32 @llvm.amdgcn.wqm.i32(i32 %beside)

  ; From here on, the helpers are off again.
  %live = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %first = and i32 %counted, -4
  %by = zext i32 %first to i64
  %moved = lshr i64 %live, %by
  %bits = trunc i64 %moved to i4
  %few = call i4 @llvm.ctpop.i4(i4 %bits)
  %neighbours = zext i4 %few to i32

  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  %items = load volatile i32, ptr addrspace(3) @count
  %stored = load volatile i32, ptr addrspace(1) %to
  %a = shl i32 %quad, 1
  %b = shl i32 %items, 16
  %c = shl i32 %neighbours, 8
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %result = add i32 %abc, %stored
  store i32 %result, ptr addrspace(1) %to
  ret void
}
