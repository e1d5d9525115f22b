; Arrays of variable length, aligned, and released on each trip of a loop.

; EXPECT: @nested(1) == 2
; EXPECT: @nested(20) == 420
define i32 @nested(i32 %count) {
entry:
  %outer = alloca i32, i32 %count
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i32 %index, 1
  %saved = call ptr @llvm.stacksave.p0()
  %inner = alloca i32, i32 %next, align 64
  %kept = getelementptr i32, ptr %outer, i32 %index
  %last = getelementptr i32, ptr %inner, i32 %index
  %address = ptrtoint ptr %inner to i32
  %skew = and i32 %address, 63
  %value = add i32 %next, %skew
  store volatile i32 %next, ptr %kept
  store volatile i32 %value, ptr %last
  %a = load volatile i32, ptr %kept
  %b = load volatile i32, ptr %last
  call void @llvm.stackrestore.p0(ptr %saved)
  %both = add i32 %a, %b
  %more = add i32 %sum, %both
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  %late = alloca i32
  store volatile i32 %more, ptr %late
  %r = load volatile i32, ptr %late
  ret i32 %r
}
