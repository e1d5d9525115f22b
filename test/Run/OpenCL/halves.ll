; Halves round once, from a fused product and from a double, and a copied sign changes no other bit.
; DEVICES: spirv

; 3 * 58.5625 is a tie, which a tiny addend decides.
; EXPECT: @fused(0x4200, 0x5352, 0x8001) == 0x597d
; EXPECT: @fused(0x4200, 0x5352, 0x0001) == 0x597e
define i16 @fused(i16 %a, i16 %b, i16 %c) {
  %x = bitcast i16 %a to half
  %y = bitcast i16 %b to half
  %z = bitcast i16 %c to half
  %sum = call half @llvm.fma.f16(half %x, half %y, half %z)
  %bits = bitcast half %sum to i16
  ret i16 %bits
}

; EXPECT: @signed_like(0x7c01, 0x8000) == 0xfc01
define i16 @signed_like(i16 %a, i16 %b) {
  %x = bitcast i16 %a to half
  %y = bitcast i16 %b to half
  %signed = call half @llvm.copysign.f16(half %x, half %y)
  %bits = bitcast half %signed to i16
  ret i16 %bits
}

; EXPECT: @narrowed(1.00048828125) == 0x3c00
; EXPECT: @narrowed(1.000488281250001) == 0x3c01
define i16 @narrowed(double %x) {
  %half = fptrunc double %x to half
  %bits = bitcast half %half to i16
  ret i16 %bits
}
