; Division and checked multiplication of single bits, wide division by powers of two, and wide lanes.

; EXPECT: @divide(1, 1) == 1
; EXPECT: @divide(0, 1) == 0
define i8 @divide(i8 %x, i8 %y) noinline {
  %first = insertelement <2 x i8> zeroinitializer, i8 %x, i32 1
  %second = insertelement <2 x i8> <i8 1, i8 1>, i8 %y, i32 1
  %a = trunc <2 x i8> %first to <2 x i1>
  %b = trunc <2 x i8> %second to <2 x i1>
  %quotients = udiv <2 x i1> %a, %b
  %rests = urem <2 x i1> %a, %b
  %both = xor <2 x i1> %quotients, %rests
  %bit = extractelement <2 x i1> %both, i32 1
  %r = zext i1 %bit to i8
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

; Lane 0 is the high half on a big-endian target, so both halves start alike.
; EXPECT: @wide_lanes(-1) == -3
; EXPECT: @wide_lanes(0) == 0
define i32 @wide_lanes(i32 %x) noinline {
  %bits = sext i32 %x to i256
  %pair = bitcast i256 %bits to <2 x i128>
  %both = shufflevector <2 x i128> %pair, <2 x i128> poison, <3 x i32> zeroinitializer
  %first = extractelement <2 x i128> %pair, i32 0
  %second = extractelement <3 x i128> %both, i32 1
  %third = extractelement <3 x i128> %both, i32 2
  %a = trunc i128 %first to i32
  %b = trunc i128 %second to i32
  %c = trunc i128 %third to i32
  %sum = add i32 %b, %c
  %r = add i32 %a, %sum
  ret i32 %r
}
