; The fault is in @mix. SPIR-V could import neither of the two.

@g = internal global i32 5
define internal i24 @odd(i24 %x, <5 x i32> %v) noinline {
  %e = extractelement <5 x i32> %v, i32 4
  %t = trunc i32 %e to i24
  %r = add i24 %x, %t
  ret i24 %r
}
define internal i128 @mix(i128 %x, i32 %y) noinline {
  %t = trunc i128 %x to i32
  %r = xor i32 %t, %y
  %z = zext i32 %r to i128
  ret i128 %z
}
define i32 @main() {
  %l = load i32, ptr @g
  %a = call i24 @odd(i24 56, <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>)
  %b = zext i24 %a to i128
  %c = call i128 @mix(i128 %b, i32 24)
  %d = trunc i128 %c to i32
  ret i32 %d
}
