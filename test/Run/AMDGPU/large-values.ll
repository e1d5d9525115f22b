; An aggregate that is far larger than the registers lives in private memory.
target triple = "amdgcn-amd-amdhsa"

%big = type { i8, [600 x i32], i16 }

define amdgpu_kernel void @test(ptr addrspace(1) %out) {
  %own = alloca %big, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  %first = insertvalue %big zeroinitializer, i32 %id, 1, 599
  %second = insertvalue %big %first, i16 9, 2
  %chosen = select i1 %odd, %big %first, %big %second
  store %big %chosen, ptr addrspace(5) %own
  %back = load %big, ptr addrspace(5) %own
  store %big zeroinitializer, ptr addrspace(5) %own
  %last = extractvalue %big %back, 1, 599
  %tail = extractvalue %big %back, 2
  %wanted = select i1 %odd, i16 0, i16 9
  %has.last = icmp eq i32 %last, %id
  %has.tail = icmp eq i16 %tail, %wanted
  %ok = and i1 %has.last, %has.tail
  %word = select i1 %ok, i32 1, i32 2
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %word, ptr addrspace(1) %slot
  ret void
}
