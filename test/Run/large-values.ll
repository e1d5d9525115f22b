; Large aggregates live in memory, and have to behave as values all the same.
; CELLS: ^(armhf|thumbeb|hexagon)\.

%big = type { i8, [100 x i32], [3 x [80 x i32]] }
@first = global %big zeroinitializer
@second = global %big zeroinitializer

define internal %big @make(i32 %n) noinline {
  %a = insertvalue %big zeroinitializer, i32 %n, 1, 99
  %row = insertvalue [80 x i32] poison, i32 7, 79
  %b = insertvalue %big %a, [80 x i32] %row, 2, 1
  ret %big %b
}

define internal i32 @read(%big %v) noinline {
  %a = extractvalue %big %v, 1, 99
  %row = extractvalue %big %v, 2, 1
  %b = extractvalue [80 x i32] %row, 79
  %sum = add i32 %a, %b
  ret i32 %sum
}

; EXPECT: @passed(5) == 12
define i32 @passed(i32 %n) {
  %v = call %big @make(i32 %n)
  %r = call i32 @read(%big %v)
  ret i32 %r
}

; A value outlives both a store to where it came from, and an insertion into it.
; EXPECT: @kept(5) == 509
define i32 @kept(i32 %n) {
  %made = call %big @make(i32 %n)
  store %big %made, ptr @first
  %old = load %big, ptr @first
  store %big zeroinitializer, ptr @first
  %new = insertvalue %big %old, i32 9, 1, 99
  %a = extractvalue %big %old, 1, 99
  %b = extractvalue %big %new, 1, 99
  %hundreds = mul i32 %a, 100
  %sum = add i32 %hundreds, %b
  ret i32 %sum
}

; EXPECT: @exchanged(1, 0) == 1
; EXPECT: @exchanged(2, 0) == 2
; EXPECT: @exchanged(3, 1) == 2
define i32 @exchanged(i32 %times, i1 %other) {
entry:
  %one = call %big @make(i32 1)
  %two = call %big @make(i32 2)
  br label %loop
loop:
  %x = phi %big [ %one, %entry ], [ %y, %loop ]
  %y = phi %big [ %two, %entry ], [ %x, %loop ]
  %n = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %n, 1
  %again = icmp ult i32 %n, %times
  br i1 %again, label %loop, label %done
done:
  %chosen = select i1 %other, %big %y, %big %x
  %frozen = freeze %big %chosen
  store volatile %big %frozen, ptr @second
  %r = load i32, ptr getelementptr (%big, ptr @second, i32 0, i32 1, i32 99)
  ret i32 %r
}
