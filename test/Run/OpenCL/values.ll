; Aggregates, pointers and types that SPIR-V lacks, in phis, selects, calls, memory and initializers.

%mixed = type { i8, double, [2 x i70], <5 x i5>, { ptr addrspace(1), i1 } }

@cell = addrspace(1) global i32 5
@odd = addrspace(1) global %mixed { i8 1, double 2.0, [2 x i70] [i70 3, i70 -4],
  <5 x i5> <i5 5, i5 6, i5 7, i5 8, i5 9>, { ptr addrspace(1), i1 } { ptr addrspace(1) @cell, i1 true } }
@distance = addrspace(1) global i32 trunc (i64 sub (
  i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @odd, i64 12) to i64),
  i64 ptrtoint (ptr addrspace(1) @cell to i64)) to i32)

define internal %mixed @bumped(%mixed %in, {} %nothing) noinline {
  %wide = extractvalue %mixed %in, 2, 1
  %more = add i70 %wide, 10
  %out = insertvalue %mixed %in, i70 %more, 2, 1
  ret %mixed %out
}

; EXPECT: @aggregate(1) == 21
; EXPECT: @aggregate(3) == 41
define i32 @aggregate(i32 %rounds) {
entry:
  %first = load %mixed, ptr addrspace(1) @odd
  br label %loop
loop:
  %held = phi %mixed [ %first, %entry ], [ %next, %loop ]
  %count = phi i32 [ %rounds, %entry ], [ %left, %loop ]
  %next = call %mixed @bumped(%mixed %held, {} zeroinitializer)
  %left = sub i32 %count, 1
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  %flag = extractvalue %mixed %next, 4, 1
  %last = select i1 %flag, %mixed %next, %mixed zeroinitializer
  %wide = extractvalue %mixed %last, 2, 1
  %a = trunc i70 %wide to i32
  %lanes = extractvalue %mixed %last, 3
  %lane = extractelement <5 x i5> %lanes, i32 4
  %b = zext i5 %lane to i32
  %at = extractvalue %mixed %last, 4, 0
  %c = load i32, ptr addrspace(1) %at
  %tag = extractvalue %mixed %last, 0
  %d = sext i8 %tag to i32
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %r = add i32 %ab, %cd
  ret i32 %r
}

; EXPECT: @linked() == 12
define i32 @linked() {
  %stated = load volatile i32, ptr addrspace(1) @distance
  %to = ptrtoint ptr addrspace(1) @odd to i32
  %from = ptrtoint ptr addrspace(1) @cell to i32
  %actual = sub i32 %to, %from
  %r = sub i32 %stated, %actual
  ret i32 %r
}

; EXPECT: @frozen(0) == 0
; EXPECT: @frozen(1) == 0
define i32 @frozen(i1 %which) {
  %any = select i1 %which, i32 undef, i32 3
  %fixed = freeze i32 %any
  %slot = alloca i32
  store volatile i32 %fixed, ptr %slot
  %again = load volatile i32, ptr %slot
  %r = sub i32 %fixed, %again
  ret i32 %r
}

; EXPECT: @bools(0, 0.0) == 0.0
; EXPECT: @bools(1, 1.0) == 9.0
define float @bools(i1 %flag, float %x) {
  %slot = alloca [2 x i1]
  %bit = fptoui float %x to i1
  %pair = insertvalue [2 x i1] zeroinitializer, i1 %bit, 1
  store volatile [2 x i1] %pair, ptr %slot
  %second = getelementptr i1, ptr %slot, i32 1
  %read = load volatile i1, ptr %second
  switch i1 %read, label %no [ i1 true, label %yes ]
yes:
  %one = uitofp i1 %flag to float
  %minus = sitofp i1 %flag to float
  %ten = fmul float %one, 10.0
  %r = fadd float %ten, %minus
  ret float %r
no:
  ret float 0.0
}

; A loop with two entries.
; EXPECT: @irreducible(0) == 127
; EXPECT: @irreducible(1) == 127
; EXPECT: @irreducible(5) == 191
define i32 @irreducible(i32 %x) {
entry:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %double, label %step
step:
  %a = phi i32 [ %x, %entry ], [ %doubled, %double ]
  %stepped = add i32 %a, 1
  %large = icmp ugt i32 %stepped, 100
  br i1 %large, label %exit, label %double
double:
  %b = phi i32 [ %x, %entry ], [ %stepped, %step ]
  %doubled = shl i32 %b, 1
  br label %step
exit:
  ret i32 %stepped
}
