; Each row of the intrinsic table that all versions have.

; EXPECT: @add_saturated(0x7fffffff, 1) == 0x7fffffff
; EXPECT: @add_saturated(2, 3) == 5
define i32 @add_saturated(i32 %a, i32 %b) {
  %sum = call i32 @llvm.hexagon.A2.addsat(i32 %a, i32 %b)
  ret i32 %sum
}

; EXPECT: @subtract_saturated(0x80000000, 1) == 0x80000000
; EXPECT: @subtract_saturated(5, 3) == 2
define i32 @subtract_saturated(i32 %a, i32 %b) {
  %difference = call i32 @llvm.hexagon.A2.subsat(i32 %a, i32 %b)
  ret i32 %difference
}

; EXPECT: @to_word(0x100000000) == 0x7fffffff
define i32 @to_word(i64 %a) {
  %word = call i32 @llvm.hexagon.A2.sat(i64 %a)
  ret i32 %word
}

; EXPECT: @to_byte(100000) == 127
; EXPECT: @to_byte(-100000) == -128
define i32 @to_byte(i32 %a) {
  %limited = call i32 @llvm.hexagon.A2.satb(i32 %a)
  ret i32 %limited
}

; EXPECT: @to_half(100000) == 32767
; EXPECT: @to_half(-100000) == -32768
define i32 @to_half(i32 %a) {
  %limited = call i32 @llvm.hexagon.A2.sath(i32 %a)
  ret i32 %limited
}

; EXPECT: @to_unsigned_byte(100000) == 255
; EXPECT: @to_unsigned_byte(-100000) == 0
define i32 @to_unsigned_byte(i32 %a) {
  %limited = call i32 @llvm.hexagon.A2.satub(i32 %a)
  ret i32 %limited
}

; EXPECT: @to_unsigned_half(100000) == 65535
; EXPECT: @to_unsigned_half(-100000) == 0
define i32 @to_unsigned_half(i32 %a) {
  %limited = call i32 @llvm.hexagon.A2.satuh(i32 %a)
  ret i32 %limited
}

; EXPECT: @add_halves(0x0001ffff0003ffff, 0x0010000200300001) == 0x0011000100330000
define i64 @add_halves(i64 %a, i64 %b) {
  %sums = call i64 @llvm.hexagon.A2.vaddh(i64 %a, i64 %b)
  ret i64 %sums
}

; EXPECT: @accumulate(0x100000000, -2, 3) == 0xfffffffa
define i64 @accumulate(i64 %sum, i32 %a, i32 %b) {
  %more = call i64 @llvm.hexagon.M2.dpmpyss.acc.s0(i64 %sum, i32 %a, i32 %b)
  ret i64 %more
}

; EXPECT: @field(0x12345678) == 0x456
define i32 @field(i32 %a) {
  %bits = call i32 @llvm.hexagon.S2.extractu(i32 %a, i32 12, i32 8)
  ret i32 %bits
}
