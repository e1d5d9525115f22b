; Fat pointers through a phi and a select, a structured buffer, atomics and a scalar load.
;
; ORACLE: def word(i):
; ORACLE:     walked = sum(given[i + 16 * k] for k in range(3))
; ORACLE:     chosen = given[i] if i % 2 else given[5]
; ORACLE:     return 3 * (walked + chosen + given[2 * i + 1] + given[3]) + 8

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %numbers = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %in, i16 0, i32 1024, i32 u0x31027000)
  %start = addrspacecast ptr addrspace(8) %numbers to ptr addrspace(7)
  %own = getelementptr i32, ptr addrspace(7) %start, i32 %id
  %end = getelementptr i32, ptr addrspace(7) %own, i32 48
  br label %loop
loop:
  %at = phi ptr addrspace(7) [%own, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%walked, %loop]
  %word = load i32, ptr addrspace(7) %at
  %walked = add i32 %sum, %word
  %next = getelementptr i8, ptr addrspace(7) %at, i32 64
  %done = icmp eq ptr addrspace(7) %next, %end
  br i1 %done, label %rest, label %loop
rest:
  %odd = trunc i32 %id to i1
  %fifth = getelementptr i32, ptr addrspace(7) %start, i32 5
  %either = select i1 %odd, ptr addrspace(7) %own, ptr addrspace(7) %fifth
  %chosen = load i32, ptr addrspace(7) %either
  %pairs = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %in, i16 8, i32 128, i32 u0x01027000)
  %second = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(ptr addrspace(8) %pairs, i32 %id, i32 4, i32 0, i32 0)
  %bits = ptrtoint ptr addrspace(8) %numbers to i128
  %words = bitcast i128 %bits to <4 x i32>
  %third = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %words, i32 12, i32 0)
  %a = add i32 %walked, %chosen
  %b = add i32 %second, %third
  %total = add i32 %a, %b

  %results = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p1(ptr addrspace(1) %out, i16 0, i32 256, i32 u0x31027000)
  %first = addrspacecast ptr addrspace(8) %results to ptr addrspace(7)
  %to = getelementptr i32, ptr addrspace(7) %first, i32 %id
  store volatile i32 %total, ptr addrspace(7) %to
  %old = atomicrmw add ptr addrspace(7) %to, i32 %total seq_cst
  %offset = shl i32 %id, 2
  %twice = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %old, ptr addrspace(8) %results, i32 %offset, i32 0, i32 0)
  %thrice = add i32 %twice, %total
  %raised = add i32 %thrice, 7
  %swap = cmpxchg ptr addrspace(7) %to, i32 %thrice, i32 %raised seq_cst seq_cst
  %swapped = extractvalue { i32, i1 } %swap, 1
  %one = zext i1 %swapped to i32
  atomicrmw add ptr addrspace(7) %to, i32 %one seq_cst
  ret void
}
