; Cortex-A57 and A72 may give a wrong round if an input was last written in part. Copying the
; register to itself writes all of it.

; RUN: %fast -mcpu=cortex-a57 %s -o - | FileCheck %s
; RUN: %global -mcpu=cortex-a57 %s -o - | FileCheck %s
; RUN: %dag -mcpu=cortex-a57 %s -o - | FileCheck %s
; RUN: %dag -mcpu=cortex-a53 %s -o - | FileCheck %s --check-prefix=SOUND

; CHECK-COUNT-2: vorr
; CHECK-NOT: vorr
; CHECK: aese.8
; SOUND-NOT: vorr
; SOUND: aese.8
define <16 x i8> @round(<16 x i8> %state, <16 x i8> %key) {
  %next = call <16 x i8> @llvm.arm.neon.aese(<16 x i8> %state, <16 x i8> %key)
  ret <16 x i8> %next
}
