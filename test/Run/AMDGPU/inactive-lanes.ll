; Code that runs in lanes which a branch has switched off must not disturb what they keep.
;
; UPSTREAM: gfx(900|1030|1100|1200).*O2
target triple = "amdgcn-amd-amdhsa"
; ORACLE: def word(i):
; ORACLE:     row = [given[j] % 256 if j % 3 == 0 else 1 for j in range(i & ~15, (i | 15) + 1)]
; ORACLE:     kept = given[i] * 3
; ORACLE:     if i % 3:
; ORACLE:         return kept
; ORACLE:     quad = (i ^ 1) % 32 + 100
; ORACLE:     return kept + sum(row) * 1001 + quad * 65536 + (7 if (i ^ 15) % 3 else 2**40 + 9) * 2

define internal i32 @row_sum(i32 %value) noinline convergent {
entry:
  %start = call i32 @llvm.amdgcn.set.inactive.i32(i32 %value, i32 1)
  br label %rotate
rotate:
  %step = phi i32 [0, %entry], [%next, %rotate]
  %sum = phi i32 [0, %entry], [%more, %rotate]
  %moving = phi i32 [%start, %entry], [%moved, %rotate]
  %more = add i32 %sum, %moving
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %moving, i32 289, i32 15, i32 15, i1 false)
  %next = add i32 %step, 1
  %again = icmp ne i32 %next, 16
  br i1 %again, label %rotate, label %done
done:
  %whole = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %more)
  ret i32 %whole
}

define amdgpu_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %given = load i32, ptr addrspace(1) %from
  %kept = mul i32 %given, 3
  %third = urem i32 %id, 3
  %enters = icmp eq i32 %third, 0
  br i1 %enters, label %some, label %join
some:
  %byte = and i32 %given, 255
  %a = call i32 @llvm.amdgcn.set.inactive.i32(i32 %byte, i32 1)
  %a8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %a, i32 296, i32 15, i32 15, i1 false)
  %b = add i32 %a, %a8
  %b4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %b, i32 292, i32 15, i32 15, i1 false)
  %c = add i32 %b, %b4
  %c2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %c, i32 290, i32 15, i32 15, i1 false)
  %d = add i32 %c, %c2
  %d1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %d, i32 289, i32 15, i32 15, i1 false)
  %e = add i32 %d, %d1
  %unrolled = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %e)
  %looped = call i32 @row_sum(i32 %byte)

  %low = and i32 %id, 31
  %raised = add i32 %low, 100
  %beside = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %raised, i32 177, i32 15, i32 15, i1 true)
  %quad = call i32 @llvm.amdgcn.strict.wqm.i32(i32 %beside)

  %pair = call i64 @llvm.amdgcn.set.inactive.i64(i64 1099511627785, i64 7)
  %mirror = call i64 @llvm.amdgcn.update.dpp.i64(i64 0, i64 %pair, i32 320, i32 15, i32 15, i1 false)
  %twice = add i64 %mirror, %mirror
  %wide = call i64 @llvm.amdgcn.strict.wwm.i64(i64 %twice)

  %narrow = trunc i64 %wide to i32
  %thousands = mul i32 %looped, 1000
  %high = shl i32 %quad, 16
  %s1 = add i32 %unrolled, %thousands
  %s2 = add i32 %s1, %high
  %s3 = add i32 %s2, %narrow
  br label %join
join:
  %extra = phi i32 [0, %entry], [%s3, %some]
  %result = add i32 %kept, %extra
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
