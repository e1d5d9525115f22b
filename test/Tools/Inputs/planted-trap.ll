; EXPECT: @insist(5, 5) == 5
define i32 @insist(i32 %x, i32 %y) {
  %difference = xor i32 %x, %y
  %same = icmp eq i32 %difference, 0
  br i1 %same, label %end, label %stop
stop:
  call void @llvm.trap()
  br label %end
end:
  ret i32 %x
}
