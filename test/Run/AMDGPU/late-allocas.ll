; Operations that become loops leave the allocas after them in the frame.

; EXPECT: @rest(17, 5) == 2
define i32 @rest(i32 %a, i32 %b) {
  %x = sitofp i32 %a to float
  %y = sitofp i32 %b to float
  %rest = frem float %x, %y
  %slot = alloca float, addrspace(5)
  store volatile float %rest, ptr addrspace(5) %slot
  %back = load volatile float, ptr addrspace(5) %slot
  %result = fptosi float %back to i32
  ret i32 %result
}

; EXPECT: @power(3, 5) == 3888
; EXPECT: @power(2, -3) == 2
; EXPECT: @power(7, 0) == 16
define i32 @power(i32 %a, i32 %n) {
  %x = sitofp i32 %a to double
  %power = call double @llvm.powi(double %x, i32 %n)
  %slot = alloca double, addrspace(5)
  store volatile double %power, ptr addrspace(5) %slot
  %back = load volatile double, ptr addrspace(5) %slot
  %scaled = fmul double %back, 16.0
  %result = fptosi double %scaled to i32
  ret i32 %result
}
