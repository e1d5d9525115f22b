; The two kinds of 16-bit float have the same bits.
; EXPECT: @reinterpret(0x3f80) == 1
define i32 @reinterpret(i16 %bits) {
  %half = bitcast i16 %bits to half
  %brain = bitcast half %half to bfloat
  %single = fpext bfloat %brain to float
  %result = fptoui float %single to i32
  ret i32 %result
}
