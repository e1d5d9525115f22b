; What optimized IR does with pointers, though logical addressing has none: a phi of objects in
; three storage classes, a walk to an end pointer, and accesses of every size at any offset.

; ORACLE: def word(i):
; ORACLE:     chosen = [i + 1, 0x04030201, 2016 + 64 * 5][i % 3]
; ORACLE:     walked = sum(range(1, i % 8 + 1))
; ORACLE:     wide = 0x0807060504030201 >> 8 * (i % 4) & 0xffffffff
; ORACLE:     return chosen + walked + wide + (i ^ 1) + (i + 7 << 8) + (i + 1 & 0xff) + 3 * i

@table = internal constant [9 x i8] c"\01\02\03\04\05\06\07\08\09"
@total = internal addrspace(3) global i32 zeroinitializer
@bytes = internal addrspace(3) global [64 x i8] undef

declare target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefromimplicitbinding(i32, i32, i32, i32, ptr)
declare ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)
declare void @llvm.spv.group.memory.barrier.with.group.sync()

define internal i32 @walk(ptr %start, ptr %end) noinline {
entry:
  br label %test
test:
  %at = phi ptr [ %start, %entry ], [ %after, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %done = icmp eq ptr %at, %end
  br i1 %done, label %exit, label %body
body:
  %byte = load i8, ptr %at
  %digit = zext i8 %byte to i32
  %more = add i32 %sum, %digit
  %after = getelementptr i8, ptr %at, i64 1
  br label %test
exit:
  ret i32 %sum
}

define void @main() "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" {
entry:
  %own = alloca i32
  %longs = alloca [4 x i64]
  %id = call i32 @llvm.spv.thread.id(i32 0)
  %next = add i32 %id, 1
  store i32 %next, ptr %own
  %share = add i32 %id, 5
  atomicrmw add ptr addrspace(3) @total, i32 %share syncscope("workgroup") monotonic
  %mine = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
  %id8 = trunc i32 %id to i8
  store i8 %id8, ptr addrspace(3) %mine
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %way = urem i32 %id, 3
  switch i32 %way, label %shared [ i32 0, label %join
                                   i32 1, label %constant ]
constant:
  br label %join
shared:
  %cast = addrspacecast ptr addrspace(3) @total to ptr
  br label %join
join:
  %object = phi ptr [ %own, %entry ], [ @table, %constant ], [ %cast, %shared ]
  %chosen = load i32, ptr %object, align 1

  %count = and i32 %id, 7
  %end = getelementptr i8, ptr @table, i32 %count
  %walked = call i32 @walk(ptr @table, ptr %end)
  %skew = and i32 %id, 3
  %skewed = getelementptr i8, ptr @table, i32 %skew
  %wide = load i32, ptr %skewed, align 1

  %other = xor i32 %id, 1
  %theirs = getelementptr i8, ptr addrspace(3) @bytes, i32 %other
  %other8 = load i8, ptr addrspace(3) %theirs
  %neighbour = zext i8 %other8 to i32

  ; An i64 goes in; a pair of its bytes and its high word come out.
  %id64 = zext i32 %id to i64
  %spread = mul i64 %id64, u0x300000101
  %long = add i64 %spread, u0x701
  %cell = getelementptr i64, ptr %longs, i32 %skew
  store i64 %long, ptr %cell
  %pair = load <2 x i8>, ptr %cell
  %half = bitcast <2 x i8> %pair to i16
  %low = zext i16 %half to i32
  %upper = getelementptr i8, ptr %cell, i32 4
  %high = load i32, ptr %upper

  %s1 = add i32 %chosen, %walked
  %s2 = add i32 %s1, %wide
  %s3 = add i32 %s2, %neighbour
  %s4 = add i32 %s3, %low
  %sum = add i32 %s4, %high
  %out = call target("spirv.VulkanBuffer", [0 x i32], 12, 1) @llvm.spv.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %slot = call ptr addrspace(11) @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %out, i32 %id)
  store i32 %sum, ptr addrspace(11) %slot
  ret void
}
