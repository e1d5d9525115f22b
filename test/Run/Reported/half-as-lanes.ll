; A half's bits are read as the lanes of a vector, where neither type has registers.

; EXPECT: @sum_of_bytes(1025) == 0x65
define i8 @sum_of_bytes(i32 %n) {
  %x = sitofp i32 %n to half
  %lanes = bitcast half %x to <2 x i8>
  %first = extractelement <2 x i8> %lanes, i32 0
  %second = extractelement <2 x i8> %lanes, i32 1
  %sum = add i8 %first, %second
  ret i8 %sum
}

; EXPECT: @sum_of_nibbles(1025) == 11
define i8 @sum_of_nibbles(i32 %n) {
  %x = sitofp i32 %n to half
  %lanes = bitcast half %x to <4 x i4>
  %wide = zext <4 x i4> %lanes to <4 x i8>
  %sum = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %wide)
  ret i8 %sum
}
