; Every atomicrmw operation, cmpxchg and fence, at each size and with scopes.
; Each result counts on being the only one to touch its cell.
; ITEMS: 1

; EXPECT: @words(12) == 4294967286
define i32 @words(i32 %x) {
  store atomic i32 %x, ptr addrspace(1) @cell release, align 4
  atomicrmw add ptr addrspace(1) @cell, i32 5 seq_cst
  atomicrmw sub ptr addrspace(1) @cell, i32 20 syncscope("workgroup") acquire
  atomicrmw max ptr addrspace(1) @cell, i32 14 syncscope("device") release
  atomicrmw umax ptr addrspace(1) @cell, i32 -2 syncscope("subgroup") acq_rel
  atomicrmw min ptr addrspace(1) @cell, i32 7 syncscope("singlethread") monotonic
  atomicrmw umin ptr addrspace(1) @cell, i32 29 monotonic
  fence syncscope("workgroup") acq_rel
  atomicrmw and ptr addrspace(1) @cell, i32 15 monotonic
  atomicrmw or ptr addrspace(1) @cell, i32 33 monotonic
  atomicrmw xor ptr addrspace(1) @cell, i32 6 monotonic
  atomicrmw nand ptr addrspace(1) @cell, i32 13 monotonic
  %r = load atomic i32, ptr addrspace(1) @cell acquire, align 4
  ret i32 %r
}

; EXPECT: @wrapping(2) == 0x100000000
; EXPECT: @wrapping(9) == 0x100000000
; EXPECT: @wrapping(0x100000009) == 0x100000000
; EXPECT: @wrapping(1) == 1
define i64 @wrapping(i64 %x) {
  atomicrmw xchg ptr addrspace(1) @cell, i64 %x monotonic
  atomicrmw uinc_wrap ptr addrspace(1) @cell, i64 2 monotonic
  atomicrmw udec_wrap ptr addrspace(1) @cell, i64 u0x100000000 monotonic
  %r = load atomic i64, ptr addrspace(1) @cell seq_cst, align 8
  ret i64 %r
}

; EXPECT: @reals(1.0) == 3.25
; EXPECT: @reals(-9.0) == -1.0
; EXPECT: @reals(90.0) == 8.0
define float @reals(float %x) {
  atomicrmw xchg ptr addrspace(1) @cell, float %x monotonic
  atomicrmw fadd ptr addrspace(1) @cell, float 2.5 monotonic
  atomicrmw fsub ptr addrspace(1) @cell, float 0.25 monotonic
  atomicrmw fmax ptr addrspace(1) @cell, float -1.0 monotonic
  atomicrmw fmin ptr addrspace(1) @cell, float 8.0 monotonic
  %r = load atomic float, ptr addrspace(1) @cell monotonic, align 4
  ret float %r
}

; Each narrow access leaves its neighbours alone.
; EXPECT: @narrow(0x11fff044) == 0x1207ff07
define i32 @narrow(i32 %x) {
  store i32 %x, ptr addrspace(1) @cell
  %second = getelementptr i8, ptr addrspace(1) @cell, i32 1
  %upper = getelementptr i8, ptr addrspace(1) @cell, i32 2
  atomicrmw max ptr addrspace(1) %second, i8 -1 monotonic
  atomicrmw add ptr addrspace(1) %upper, i16 8 monotonic
  %byte = load atomic i8, ptr addrspace(1) %upper monotonic, align 1
  store atomic i8 %byte, ptr addrspace(1) @cell monotonic, align 1
  %r = load i32, ptr addrspace(1) @cell
  ret i32 %r
}

; EXPECT: @swap(5) == 1509
; EXPECT: @swap(6) == 606
define i32 @swap(i32 %x) {
  store i32 %x, ptr addrspace(1) @cell
  %pair = cmpxchg ptr addrspace(1) @cell, i32 5, i32 9 syncscope("device") release acquire
  %old = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  %new = load i32, ptr addrspace(1) @cell
  %hundreds = mul i32 %old, 100
  %thousands = select i1 %swapped, i32 1000, i32 0
  %sum = add i32 %hundreds, %thousands
  %r = add i32 %sum, %new
  ret i32 %r
}

@cell = addrspace(1) global i64 0, align 8
