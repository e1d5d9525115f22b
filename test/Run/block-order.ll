; Blocks in any order, and values whose slots must outlast their last use in that order.

; A definition stands after its use, and a loop that nothing enters leads to a phi.
; EXPECT: @backwards(4) == 15
define i32 @backwards(i32 %x) {
entry:
  br label %first
last:
  %both = phi i32 [%second.value, %second], [%round, %never]
  %result = add i32 %both, %first.value
  ret i32 %result
never:
  %round = phi i32 [%again, %never]
  %again = add i32 %round, 1
  %done = icmp eq i32 %again, 9
  br i1 %done, label %last, label %never
second:
  %second.value = mul i32 %first.value, 2
  br label %last
first:
  %first.value = add i32 %x, 1
  br label %second
}

; %step is named only at the top of the loop, but is live while %late takes a slot.
; EXPECT: @kept_round_a_loop(5) == 54
define i32 @kept_round_a_loop(i32 %x) {
entry:
  %step = add i32 %x, 1
  br label %top
top:
  %sum = phi i32 [0, %entry], [%next, %bottom]
  %early = add i32 %sum, %step
  br label %middle
middle:
  %copy = xor i32 %early, 0
  br label %further
further:
  %late = add i32 %copy, 3
  br label %bottom
bottom:
  %next = xor i32 %late, 0
  %more = icmp ult i32 %next, 50
  br i1 %more, label %top, label %end
end:
  ret i32 %next
}

; The same, where the way back is two branches, of which neither passes over both.
; EXPECT: @kept_round_two_loops(5) == 54
define i32 @kept_round_two_loops(i32 %x) {
entry:
  %cell = alloca i32
  store i32 0, ptr %cell
  %step = add i32 %x, 1
  br label %top
top:
  %sum = load i32, ptr %cell
  %early = add i32 %sum, %step
  store i32 %early, ptr %cell
  br label %further
relay:
  br label %top
further:
  %loaded = load i32, ptr %cell
  %late = add i32 %loaded, 3
  br label %bottom
bottom:
  store i32 %late, ptr %cell
  %more = icmp ult i32 %late, 50
  br i1 %more, label %relay, label %end
end:
  %result = load i32, ptr %cell
  ret i32 %result
}
