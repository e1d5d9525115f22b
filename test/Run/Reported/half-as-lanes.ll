; A half's bits are read as the lanes of a vector, where neither type has registers.

; EXPECT: @high_byte(1025) == 0x64
define i8 @high_byte(i32 %n) {
  %x = sitofp i32 %n to half
  %lanes = bitcast half %x to <2 x i8>
  %lane = extractelement <2 x i8> %lanes, i32 1
  ret i8 %lane
}

; EXPECT: @third_nibble(1025) == 4
define i8 @third_nibble(i32 %n) {
  %x = sitofp i32 %n to half
  %lanes = bitcast half %x to <4 x i4>
  %wide = zext <4 x i4> %lanes to <4 x i8>
  %lane = extractelement <4 x i8> %wide, i32 2
  ret i8 %lane
}
