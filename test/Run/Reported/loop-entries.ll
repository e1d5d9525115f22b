; A cycle has three entries, and a branch in it depends on a phi of one.

; EXPECT: @wander(0) == 3213
; EXPECT: @wander(1) == 2321
; EXPECT: @wander(2) == 1321
define i32 @wander(i32 %start) {
entry:
  %first = icmp eq i32 %start, 2
  br i1 %first, label %one, label %choose
choose:
  %second = icmp eq i32 %start, 1
  br i1 %second, label %two, label %three
one:
  %before.one = phi i32 [ 0, %entry ], [ %after.two, %two ]
  %after.one = call i32 @note(i32 %before.one, i32 1)
  %full.one = icmp ugt i32 %after.one, 999
  br i1 %full.one, label %end, label %three
two:
  %back = phi i1 [ false, %choose ], [ true, %three ]
  %before.two = phi i32 [ 0, %choose ], [ %after.three, %three ]
  %after.two = call i32 @note(i32 %before.two, i32 2)
  br i1 %back, label %one, label %three
three:
  %before.three = phi i32 [ 0, %choose ], [ %after.one, %one ], [ %after.two, %two ]
  %after.three = call i32 @note(i32 %before.three, i32 3)
  %full.three = icmp ugt i32 %after.three, 999
  br i1 %full.three, label %end, label %two
end:
  %path = phi i32 [ %after.one, %one ], [ %after.three, %three ]
  ret i32 %path
}

define internal i32 @note(i32 %path, i32 %step) {
  %moved = mul i32 %path, 10
  %longer = add i32 %moved, %step
  ret i32 %longer
}
