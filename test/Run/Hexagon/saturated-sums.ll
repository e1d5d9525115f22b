; Sums that stop at the limits of their lanes.

; EXPECT: @sadd_1x32(0x7ffffffe, 0x5) == 0x7fffffff
; EXPECT: @sadd_1x32(0x80000001, 0x5) == 0x80000006
; EXPECT: @sadd_1x32(0x14, 0x7) == 0x1b
; EXPECT: @sadd_1x32(0x80000002, 0x7fffffff) == 0x1
define i32 @sadd_1x32(i32 %a, i32 %b) {
  %r = call i32 @llvm.sadd.sat(i32 %a, i32 %b)
  ret i32 %r
}

; EXPECT: @ssub_1x32(0x7ffffffe, 0x5) == 0x7ffffff9
; EXPECT: @ssub_1x32(0x80000001, 0x5) == 0x80000000
; EXPECT: @ssub_1x32(0x14, 0x7) == 0xd
; EXPECT: @ssub_1x32(0x80000002, 0x7fffffff) == 0x80000000
define i32 @ssub_1x32(i32 %a, i32 %b) {
  %r = call i32 @llvm.ssub.sat(i32 %a, i32 %b)
  ret i32 %r
}

; EXPECT: @sadd_2x16(0x80017ffe, 0x50005) == 0x80067fff
; EXPECT: @sadd_2x16(0x80020014, 0x7fff0007) == 0x1001b
define i32 @sadd_2x16(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = call <2 x i16> @llvm.sadd.sat(<2 x i16> %x, <2 x i16> %y)
  %r = bitcast <2 x i16> %z to i32
  ret i32 %r
}

; EXPECT: @ssub_2x16(0x80017ffe, 0x50005) == 0x80007ff9
; EXPECT: @ssub_2x16(0x80020014, 0x7fff0007) == 0x8000000d
define i32 @ssub_2x16(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = call <2 x i16> @llvm.ssub.sat(<2 x i16> %x, <2 x i16> %y)
  %r = bitcast <2 x i16> %z to i32
  ret i32 %r
}

; EXPECT: @uadd_2x16(0x1fffe, 0x50005) == 0x6ffff
; EXPECT: @uadd_2x16(0x20014, 0xffff0007) == 0xffff001b
define i32 @uadd_2x16(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = call <2 x i16> @llvm.uadd.sat(<2 x i16> %x, <2 x i16> %y)
  %r = bitcast <2 x i16> %z to i32
  ret i32 %r
}

; EXPECT: @usub_2x16(0x1fffe, 0x50005) == 0xfff9
; EXPECT: @usub_2x16(0x20014, 0xffff0007) == 0xd
define i32 @usub_2x16(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = call <2 x i16> @llvm.usub.sat(<2 x i16> %x, <2 x i16> %y)
  %r = bitcast <2 x i16> %z to i32
  ret i32 %r
}

; EXPECT: @sadd_4x16(0x8002001480017ffe, 0x7fff000700050005) == 0x1001b80067fff
define i64 @sadd_4x16(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %z = call <4 x i16> @llvm.sadd.sat(<4 x i16> %x, <4 x i16> %y)
  %r = bitcast <4 x i16> %z to i64
  ret i64 %r
}

; EXPECT: @ssub_4x16(0x8002001480017ffe, 0x7fff000700050005) == 0x8000000d80007ff9
define i64 @ssub_4x16(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %z = call <4 x i16> @llvm.ssub.sat(<4 x i16> %x, <4 x i16> %y)
  %r = bitcast <4 x i16> %z to i64
  ret i64 %r
}

; EXPECT: @uadd_4x16(0x200140001fffe, 0xffff000700050005) == 0xffff001b0006ffff
define i64 @uadd_4x16(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %z = call <4 x i16> @llvm.uadd.sat(<4 x i16> %x, <4 x i16> %y)
  %r = bitcast <4 x i16> %z to i64
  ret i64 %r
}

; EXPECT: @usub_4x16(0x200140001fffe, 0xffff000700050005) == 0xd0000fff9
define i64 @usub_4x16(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <4 x i16>
  %y = bitcast i64 %b to <4 x i16>
  %z = call <4 x i16> @llvm.usub.sat(<4 x i16> %x, <4 x i16> %y)
  %r = bitcast <4 x i16> %z to i64
  ret i64 %r
}

; EXPECT: @sadd_2x32(0x800000017ffffffe, 0x500000005) == 0x800000067fffffff
; EXPECT: @sadd_2x32(0x8000000200000014, 0x7fffffff00000007) == 0x10000001b
define i64 @sadd_2x32(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <2 x i32>
  %y = bitcast i64 %b to <2 x i32>
  %z = call <2 x i32> @llvm.sadd.sat(<2 x i32> %x, <2 x i32> %y)
  %r = bitcast <2 x i32> %z to i64
  ret i64 %r
}

; EXPECT: @ssub_2x32(0x800000017ffffffe, 0x500000005) == 0x800000007ffffff9
; EXPECT: @ssub_2x32(0x8000000200000014, 0x7fffffff00000007) == 0x800000000000000d
define i64 @ssub_2x32(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <2 x i32>
  %y = bitcast i64 %b to <2 x i32>
  %z = call <2 x i32> @llvm.ssub.sat(<2 x i32> %x, <2 x i32> %y)
  %r = bitcast <2 x i32> %z to i64
  ret i64 %r
}

; EXPECT: @uadd_8x8(0x21401fe021401fe, 0xff070505ff070505) == 0xff1b06ffff1b06ff
define i64 @uadd_8x8(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <8 x i8>
  %y = bitcast i64 %b to <8 x i8>
  %z = call <8 x i8> @llvm.uadd.sat(<8 x i8> %x, <8 x i8> %y)
  %r = bitcast <8 x i8> %z to i64
  ret i64 %r
}

; EXPECT: @usub_8x8(0x21401fe021401fe, 0xff070505ff070505) == 0xd00f9000d00f9
define i64 @usub_8x8(i64 %a, i64 %b) {
  %x = bitcast i64 %a to <8 x i8>
  %y = bitcast i64 %b to <8 x i8>
  %z = call <8 x i8> @llvm.usub.sat(<8 x i8> %x, <8 x i8> %y)
  %r = bitcast <8 x i8> %z to i64
  ret i64 %r
}
