; Updates of floats, doubles and pairs. Each is the chip's instruction where it has one and the
; attribute allows it, or else a loop. The flat pointer reaches LDS in half of the lanes.
;
; ORACLE: def word(i): return 0x7FF

target triple = "amdgcn-amd-amdhsa"

%sums = type { double, double, float, float, float, <2 x half>, <2 x bfloat> }
@far = addrspace(1) global %sums zeroinitializer
@near = internal addrspace(3) global %sums poison

define internal void @update(ptr %p, float %x) noinline "amdgpu-unsafe-fp-atomics"="true" {
  %wide = fpext float %x to double
  atomicrmw fadd ptr %p, double %wide syncscope("agent") monotonic
  %p1 = getelementptr %sums, ptr %p, i32 0, i32 1
  atomicrmw fmax ptr %p1, double %wide syncscope("agent") monotonic
  %p2 = getelementptr %sums, ptr %p, i32 0, i32 2
  atomicrmw fadd ptr %p2, float %x syncscope("agent") monotonic
  %p3 = getelementptr %sums, ptr %p, i32 0, i32 3
  %negated = fneg float %x
  atomicrmw fmin ptr %p3, float %negated syncscope("agent") monotonic
  %p5 = getelementptr %sums, ptr %p, i32 0, i32 5
  atomicrmw fadd ptr %p5, <2 x half> <half 1.0, half 2.0> syncscope("agent") monotonic
  %p6 = getelementptr %sums, ptr %p, i32 0, i32 6
  atomicrmw fadd ptr %p6, <2 x bfloat> <bfloat 1.0, bfloat 2.0> syncscope("agent") monotonic
  ret void
}

define internal i32 @note(i32 %bits, i1 %holds) {
  %shifted = shl i32 %bits, 1
  %bit = zext i1 %holds to i32
  %more = or i32 %shifted, %bit
  ret i32 %more
}

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) "amdgpu-unsafe-fp-atomics"="true" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store %sums zeroinitializer, ptr addrspace(3) @near
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  %odd = trunc i32 %id to i1
  %p = select i1 %odd, ptr addrspacecast (ptr addrspace(3) @near to ptr), ptr addrspacecast (ptr addrspace(1) @far to ptr)
  %pair = lshr i32 %id, 1
  %x = uitofp i32 %pair to float
  call void @update(ptr %p, float %x)

  %count = getelementptr %sums, ptr addrspace(1) @far, i32 0, i32 4
  %before = atomicrmw fadd ptr addrspace(1) %count, float 1.0 syncscope("agent") monotonic
  atomicrmw fadd ptr addrspace(1) %count, float 0.0 syncscope("agent") monotonic
  %far.halves = getelementptr %sums, ptr addrspace(1) @far, i32 0, i32 5
  atomicrmw fadd ptr addrspace(1) %far.halves, <2 x half> <half 0.5, half 0.0> syncscope("agent") monotonic
  %near.halves = getelementptr %sums, ptr addrspace(3) @near, i32 0, i32 5
  %old = atomicrmw fadd ptr addrspace(3) %near.halves, <2 x half> <half 0.5, half 0.0> monotonic
  fence syncscope("agent") seq_cst
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("agent") seq_cst

  %all = load volatile %sums, ptr %p
  %v0 = extractvalue %sums %all, 0
  %c0 = fcmp oeq double %v0, 496.0
  %n0 = call i32 @note(i32 3, i1 %c0)
  %v1 = extractvalue %sums %all, 1
  %c1 = fcmp oeq double %v1, 31.0
  %n1 = call i32 @note(i32 %n0, i1 %c1)
  %v2 = extractvalue %sums %all, 2
  %c2 = fcmp oeq float %v2, 496.0
  %n2 = call i32 @note(i32 %n1, i1 %c2)
  %v3 = extractvalue %sums %all, 3
  %c3 = fcmp oeq float %v3, -31.0
  %n3 = call i32 @note(i32 %n2, i1 %c3)
  %v4 = extractvalue %sums %all, 5
  %w4 = bitcast <2 x half> %v4 to i32
  %c4 = icmp eq i32 %w4, u0x54005400
  %n4 = call i32 @note(i32 %n3, i1 %c4)
  %v5 = extractvalue %sums %all, 6
  %w5 = bitcast <2 x bfloat> %v5 to i32
  %c5 = icmp eq i32 %w5, u0x42804200
  %n5 = call i32 @note(i32 %n4, i1 %c5)
  %total = load volatile float, ptr addrspace(1) %count
  %counted = fcmp oeq float %total, 64.0
  %n6 = call i32 @note(i32 %n5, i1 %counted)
  %earlier = fcmp olt float %before, 64.0
  %n7 = call i32 @note(i32 %n6, i1 %earlier)
  %low = extractelement <2 x half> %old, i32 0
  %below = fcmp olt half %low, 64.0
  %n8 = call i32 @note(i32 %n7, i1 %below)
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %n8, ptr addrspace(1) %to
  ret void
}
