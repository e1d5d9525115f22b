; The counters in GDS, which the waves of a group update in the order of their launch.
;
; DEVICES: gfx1010|gfx1030$|gfx1100$
; UPSTREAM: O2
; ITEMS: 128
; ORACLE: def word(i):
; ORACLE:     wave = i // 32
; ORACLE:     return sum(32 * w + 5 for w in range(wave)) + ((32 * (wave - 1) + 5) << 16 if wave else 0)

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = add i32 %id, 5
  %sum = call i32 @llvm.amdgcn.ds.ordered.add(ptr addrspace(2) null, i32 %own, i32 0, i32 0, i1 false, i32 u0x1000001, i1 false, i1 false)
  %last = call i32 @llvm.amdgcn.ds.ordered.swap(ptr addrspace(2) null, i32 %own, i32 0, i32 0, i1 false, i32 u0x1000002, i1 true, i1 true)
  %before = call i32 @llvm.amdgcn.ds.append.p2(ptr addrspace(2) inttoptr (i32 64 to ptr addrspace(2)), i1 false)
  %after = call i32 @llvm.amdgcn.ds.consume.p2(ptr addrspace(2) inttoptr (i32 64 to ptr addrspace(2)), i1 false)
  ; Other waves may come between the two, with 32 lanes each.
  %both = or i32 %before, %after
  %odd = and i32 %both, 31
  %empty = icmp eq i32 %after, 0
  %wrong = select i1 %empty, i32 1, i32 %odd
  %high = shl i32 %last, 16
  %pair = add i32 %sum, %high
  %result = add i32 %pair, %wrong
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
