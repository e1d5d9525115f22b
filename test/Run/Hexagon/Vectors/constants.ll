; A formula on constants gives a constant expression, and not an instruction.
@anchor = global [2 x i32] zeroinitializer

; EXPECT: @swapped(0) == 0x0201
; EXPECT: @swapped(63) == 0x0201
define i32 @swapped(i32 %lane) {
  %bytes = call <64 x i16> @llvm.bswap.v64i16(<64 x i16> splat (i16 258))
  %words = zext <64 x i16> %bytes to <64 x i32>
  %word = extractelement <64 x i32> %words, i32 %lane
  ret i32 %word
}

; Only the linker knows lane 1.
; EXPECT: @reversed(0) == 0x80000000
; EXPECT: @reversed(1) == 0
define i32 @reversed(i32 %lane) {
  %bits = call <32 x i32> @llvm.bitreverse.v32i32(<32 x i32> insertelement (
      <32 x i32> splat (i32 1), i32 ptrtoint (ptr @anchor to i32), i32 1))
  %word = extractelement <32 x i32> %bits, i32 %lane
  %address = ptrtoint ptr @anchor to i32
  %due = call i32 @llvm.bitreverse.i32(i32 %address)
  %known = mul i32 %due, %lane
  %rest = xor i32 %word, %known
  ret i32 %rest
}
