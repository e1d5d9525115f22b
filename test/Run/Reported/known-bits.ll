; What is known of an operand's bits lets a selector leave work out, but no more than that.

; One load is extended both ways.
; EXPECT: @both_signs(0x80) == 0xffffff00
; EXPECT: @both_signs(0x7f) == 0
define i32 @both_signs(i8 %byte) {
  %slot = alloca i8
  store volatile i8 %byte, ptr %slot
  %loaded = load volatile i8, ptr %slot
  %signed = sext i8 %loaded to i32
  %unsigned = zext i8 %loaded to i32
  %result = xor i32 %signed, %unsigned
  ret i32 %result
}

; EXPECT: @magnitude(0x80) == 0x80
; EXPECT: @magnitude(0xfd) == 3
define i32 @magnitude(i8 %byte) {
  %size = call i8 @llvm.abs(i8 %byte, i1 false)
  %result = zext i8 %size to i32
  ret i32 %result
}

; EXPECT: @halves(0xfffffffffffffffe) == 0xfffffffd00000002
define i64 @halves(i64 %pair) {
  %low = and i64 %pair, 4294967295
  %high = lshr i64 %pair, 32
  %product = mul i64 %low, %high
  ret i64 %product
}

; EXPECT: @mixed_signs(-1, -1) == 0xffffffff00000001
; EXPECT: @mixed_signs(3, 5) == 15
define i64 @mixed_signs(i32 %a, i32 %b) {
  %signed = sext i32 %a to i64
  %unsigned = zext i32 %b to i64
  %product = mul i64 %signed, %unsigned
  ret i64 %product
}

; EXPECT: @by_constants(-2) == 0xfffffffe00000008
define i64 @by_constants(i32 %a) {
  %wide = sext i32 %a to i64
  %large = mul i64 %wide, 4294967295
  %small = mul i64 %wide, -3
  %result = add i64 %large, %small
  ret i64 %result
}

; EXPECT: @swap(0x1111111122222222) == 0x2222222211111111
define i64 @swap(i64 %pair) {
  %low = trunc i64 %pair to i32
  %wide = zext i32 %low to i64
  %up = shl i64 %wide, 32
  %down = lshr i64 %pair, 32
  %result = or i64 %up, %down
  ret i64 %result
}

; With a NaN, a condition's complement is not the opposite comparison.
; EXPECT: @choose(0x7fc00000, 5) == 70007
; EXPECT: @choose(0x3f800000, 5) == 10
define i32 @choose(i32 %bits, i32 %other) {
  %number = bitcast i32 %bits to float
  %positive = fcmp ogt float %number, 0.0
  %first = select i1 %positive, i32 %other, i32 7
  %differs = fcmp one float %number, 0.0
  %second = select i1 %differs, i32 %other, i32 70000
  %result = add i32 %first, %second
  ret i32 %result
}

; Several edges lead from one block to the same phi.
; EXPECT: @same_edges(1) == 4
; EXPECT: @same_edges(2) == 9
; EXPECT: @same_edges(3) == 4
define i32 @same_edges(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 1, label %end  i32 2, label %either  i32 7, label %end ]
either:
  %odd = trunc i32 %x to i1
  br i1 %odd, label %end, label %end
end:
  %result = phi i32 [ 4, %entry ], [ 4, %entry ], [ 4, %entry ], [ 9, %either ], [ 9, %either ]
  ret i32 %result
}

; Each operand fills one word of the result, or falls one bit short of that.
; EXPECT: @join_words(0x80000001, 0xc000000380000005) == 0x8000000580000001
define i64 @join_words(i32 %low, i64 %x) {
  %wide = zext i32 %low to i64
  %high = shl i64 %x, 32
  %result = or i64 %wide, %high
  ret i64 %result
}

; EXPECT: @overlap_words(0x8000000000000001) == 0x180000000
define i64 @overlap_words(i64 %x) {
  %high = shl i64 %x, 31
  %low = lshr i64 %x, 31
  %result = or i64 %high, %low
  ret i64 %result
}

; A callee promises the alignment of its result.
; EXPECT: @aligned_result(9) == 9
define align 8 ptr @second_pair(ptr %words) noinline {
  %pair = getelementptr i32, ptr %words, i32 2
  ret ptr %pair
}

define i32 @aligned_result(i32 %x) {
  %words = alloca [4 x i32], align 8
  %pair = call align 8 ptr @second_pair(ptr %words)
  %last = getelementptr i32, ptr %pair, i32 1
  store i32 %x, ptr %last
  %again = getelementptr i32, ptr %words, i32 3
  %result = load i32, ptr %again
  ret i32 %result
}
