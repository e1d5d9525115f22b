; An argument is one part of a wider constant, and the register beside it holds another argument.

define i32 @combine(i32 %a, i32 %b) noinline {
  %scaled = mul i32 %a, 100
  %r = add i32 %scaled, %b
  ret i32 %r
}

; EXPECT: @words(7) == 703
define i32 @words(i32 %x) noinline {
entry:
  %slot = alloca <2 x i32>
  br label %next
next:
  %pair = phi <2 x i32> [<i32 3, i32 3>, %entry]
  %kept = freeze <2 x i32> %pair
  store volatile <2 x i32> %kept, ptr %slot
  %high = extractelement <2 x i32> %kept, i32 1
  %r = call i32 @combine(i32 %x, i32 %high)
  ret i32 %r
}

define float @subtract(float %a, float %b) noinline {
  %r = fsub float %a, %b
  ret float %r
}

; EXPECT: @floats(7) == 7
define i32 @floats(i32 %x) noinline {
entry:
  %slot = alloca <2 x float>
  %real = sitofp i32 %x to float
  br label %next
next:
  %pair = phi <2 x float> [zeroinitializer, %entry]
  %kept = freeze <2 x float> %pair
  store volatile <2 x float> %kept, ptr %slot
  %high = extractelement <2 x float> %kept, i32 1
  %rest = call float @subtract(float %real, float %high)
  %r = fptosi float %rest to i32
  ret i32 %r
}
