; Division and checked multiplication of single bits, and wide division by powers of two.

; EXPECT: @divide(3, 15) == 3
; EXPECT: @divide(10, 15) == 10
define i8 @divide(i8 %x, i8 %y) noinline {
  %a = bitcast i8 %x to <8 x i1>
  %b = bitcast i8 %y to <8 x i1>
  %low.a = shufflevector <8 x i1> %a, <8 x i1> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %low.b = shufflevector <8 x i1> %b, <8 x i1> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %q = udiv <4 x i1> %low.a, %low.b
  %rest = urem <4 x i1> %low.a, %low.b
  %both = shufflevector <4 x i1> %q, <4 x i1> %rest, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %r = bitcast <8 x i1> %both to i8
  ret i8 %r
}

; EXPECT: @multiply(1, 1) == 3
; EXPECT: @multiply(1, 0) == 0
; EXPECT: @multiply(0, 1) == 0
define i32 @multiply(i32 %x, i32 %y) noinline {
  %first = insertelement <2 x i32> zeroinitializer, i32 %x, i32 1
  %second = insertelement <2 x i32> zeroinitializer, i32 %y, i32 1
  %a = trunc <2 x i32> %first to <2 x i1>
  %b = trunc <2 x i32> %second to <2 x i1>
  %pair = call {<2 x i1>, <2 x i1>} @llvm.smul.with.overflow(<2 x i1> %a, <2 x i1> %b)
  %products = extractvalue {<2 x i1>, <2 x i1>} %pair, 0
  %overflows = extractvalue {<2 x i1>, <2 x i1>} %pair, 1
  %product = extractelement <2 x i1> %products, i32 1
  %overflow = extractelement <2 x i1> %overflows, i32 1
  %low = zext i1 %product to i32
  %high = select i1 %overflow, i32 2, i32 0
  %r = or i32 %low, %high
  ret i32 %r
}

; EXPECT: @wide(37) == 19
; EXPECT: @wide(-37) == -19
define i64 @wide(i64 %x) noinline {
  %a = sext i64 %x to i94
  %none = urem i94 %a, 1
  %rest = srem i94 %a, 32
  %half = sdiv i94 %a, 2
  %negated = sdiv i94 %a, -8
  %low = udiv i94 %a, 1
  %same = xor i94 %low, %a
  %s1 = add i94 %none, %rest
  %s2 = add i94 %s1, %half
  %s3 = add i94 %s2, %negated
  %s4 = add i94 %s3, %same
  %r = trunc i94 %s4 to i64
  ret i64 %r
}
