; Build attributes tell the linker the architecture and the float ABI.

; DEFINE: %{attributes} = %s -filetype=obj -o - | llvm-readelf -h -A - | FileCheck %s
; RUN: %llc -mtriple=arm-linux-gnueabihf -mcpu=cortex-a15 %{attributes} --check-prefixes=CHECK,HARD
; RUN: %llc -mtriple=arm-linux-gnueabi -mattr=+soft-float %{attributes} --implicit-check-not=VFP

; CHECK: Flags: 0x5000000
; CHECK: ARM v7
; HARD: DIV_use
; HARD: VFPv4
; HARD: AAPCS VFP
