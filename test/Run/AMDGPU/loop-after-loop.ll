; The only way into a loop is an exit of another, which lanes take in different rounds. A scalar
; constant that is hoisted to there does not outlast the later rounds.

; EXPECT: @multiply(0) == 0
; EXPECT: @multiply(1) == 1089
; EXPECT: @multiply(2) == 2178
; EXPECT: @multiply(63) == 68607
; EXPECT: @multiply(0x80000001) == 0
define i32 @multiply(i32 %x) {
entry:
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %again, label %first

first:
  %fuel = phi i32 [ 1, %entry ], [ 0, %again ]
  %spent = icmp eq i32 %fuel, 0
  br i1 %spent, label %exit, label %choose

choose:
  %leaves = icmp ne i32 %x, 0
  br i1 %leaves, label %second, label %again

again:
  switch i70 0, label %first [
    i70 -2, label %second
    i70 -4, label %exit
    i70 1, label %turn
  ]

second:
  %rounds = phi i32 [ 0, %turn ], [ 1, %choose ], [ 0, %again ]
  %product = mul i32 %x, 1089
  %done = icmp eq i32 %rounds, 0
  br i1 %done, label %exit, label %turn

turn:
  br label %second

exit:
  %result = phi i32 [ %product, %second ], [ 0, %first ], [ 0, %again ]
  ret i32 %result
}
