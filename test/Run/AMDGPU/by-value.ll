; A byval argument is a copy: also through a flat pointer, with more alignment than the stack has,
; to a callee that differs by lane, after a dynamic alloca, and when the callee claims to read nothing.
target triple = "amdgcn-amd-amdhsa"

define internal i32 @flat(i32 %k, ptr byval([9 x i32]) %p) noinline {
  %last = getelementptr i32, ptr %p, i32 8
  %v = load i32, ptr %last
  store volatile i32 0, ptr %last
  %r = add i32 %v, %k
  ret i32 %r
}

define internal i32 @aligned(ptr addrspace(5) byval(i32) align 128 %p) noinline {
  %v = load i32, ptr addrspace(5) %p
  %address = ptrtoint ptr addrspace(5) %p to i32
  %hidden = call i32 asm "v_mov_b32 $0, $1", "=v,v"(i32 %address)
  %low = and i32 %hidden, 127
  %r = add i32 %v, %low
  ret i32 %r
}

define internal i32 @pure(ptr addrspace(5) byval(i32) %p) noinline memory(none) nounwind willreturn {
  %v = load i32, ptr addrspace(5) %p
  ret i32 %v
}

define internal i32 @onward(ptr addrspace(5) byval(i32) %p) noinline {
  %v = call i32 @aligned(ptr addrspace(5) byval(i32) align 128 %p)
  ret i32 %v
}

define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  %own = alloca [9 x i32], align 128, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store [9 x i32] zeroinitializer, ptr addrspace(5) %own
  %last = getelementptr i32, ptr addrspace(5) %own, i32 8
  store i32 %id, ptr addrspace(5) %last
  %generic = addrspacecast ptr addrspace(5) %own to ptr
  %a = call i32 @flat(i32 5, ptr byval([9 x i32]) %generic)
  %b = call i32 @pure(ptr addrspace(5) byval(i32) %last)
  %count = add i32 %id, 1
  %late = alloca i32, i32 %count, align 128, addrspace(5)
  store i32 1000, ptr addrspace(5) %late
  %c = call i32 @pure(ptr addrspace(5) byval(i32) %late)
  %odd = trunc i32 %id to i1
  %callee = select i1 %odd, ptr @pure, ptr @onward
  %d = call i32 %callee(ptr addrspace(5) byval(i32) %late)
  %e = load i32, ptr addrspace(5) %late
  %ab = sub i32 %a, %b
  %cd = add i32 %c, %d
  %cde = add i32 %cd, %e
  %sum = add i32 %ab, %cde
  %word = sub i32 %sum, 3004
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %word, ptr addrspace(1) %slot
  ret void
}
