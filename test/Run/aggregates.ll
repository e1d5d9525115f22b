; First-class aggregates, and types with no register, in phis, selects and calls.

%mixed = type { i8, double, [2 x i70], <3 x i5>, { ptr, half } }

@cell = global i32 5
@table = global [3 x i64] [i64 1, i64 2, i64 3]

define %mixed @make(i32 %n) noinline {
  %wide = sext i32 %n to i70
  %high = shl i70 %wide, 40
  %a = insertvalue %mixed { i8 1, double 2.0, [2 x i70] [i70 3, i70 4],
                            <3 x i5> <i5 5, i5 poison, i5 7>, { ptr, half } { ptr @cell, half 9.0 } },
                   i70 %high, 2, 1
  ret %mixed %a
}

define i64 @digest(i8 %pad, %mixed %m) noinline {
  %high = extractvalue %mixed %m, 2, 1
  %shifted = ashr i70 %high, 30
  %low = trunc i70 %shifted to i64
  %lanes = extractvalue %mixed %m, 3
  %lane = extractelement <3 x i5> %lanes, i32 2
  %seven = zext i5 %lane to i64
  %tail = extractvalue %mixed %m, 4
  %pointer = extractvalue { ptr, half } %tail, 0
  %five = load i32, ptr %pointer
  %half = extractvalue { ptr, half } %tail, 1
  %nine = fptosi half %half to i32
  %both = mul i32 %five, %nine
  %product = zext i32 %both to i64
  %sum = add i64 %low, %seven
  %result = add i64 %sum, %product
  ret i64 %result
}

; EXPECT: @through_phi(1, 2) == 2100
; EXPECT: @through_phi(0, 2) == -972
define i64 @through_phi(i1 %which, i32 %n) {
entry:
  %slot = alloca %mixed
  %other = call %mixed @make(i32 -1)
  br i1 %which, label %own, label %join
own:
  %made = call %mixed @make(i32 %n)
  store %mixed %made, ptr %slot
  %loaded = load %mixed, ptr %slot
  br label %join
join:
  %m = phi %mixed [ %loaded, %own ], [ zeroinitializer, %entry ]
  %chosen = select i1 %which, %mixed %m, %mixed %other
  %result = call i64 @digest(i8 0, %mixed %chosen)
  ret i64 %result
}

; The phis of one block take their values at once.
; EXPECT: @swap_pairs(3) == 2
; EXPECT: @swap_pairs(4) == 1
define i64 @swap_pairs(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi { i64, float } [ { i64 1, float 0.0 }, %entry ], [ %b, %loop ]
  %b = phi { i64, float } [ { i64 2, float 0.0 }, %entry ], [ %a, %loop ]
  %left = phi i32 [ %n, %entry ], [ %next, %loop ]
  %next = sub i32 %left, 1
  %done = icmp eq i32 %left, 0
  br i1 %done, label %exit, label %loop
exit:
  %result = extractvalue { i64, float } %a, 0
  ret i64 %result
}

; A constant expression on two edges from one block.
; EXPECT: @constant_expressions(1) == 16
; EXPECT: @constant_expressions(7) == 8
define i64 @constant_expressions(i19 %key) {
entry:
  switch i19 %key, label %other [ i19 1, label %join
                                  i19 -1, label %join ]
other:
  br label %join
join:
  %at = phi i64 [ add (i64 ptrtoint (ptr @table to i64), i64 16), %entry ],
                [ add (i64 ptrtoint (ptr @table to i64), i64 16), %entry ],
                [ ptrtoint (ptr getelementptr (i64, ptr @table, i64 1) to i64), %other ]
  %distance = sub i64 %at, ptrtoint (ptr @table to i64)
  ret i64 %distance
}

; EXPECT: @gather(0b101) == 4
; EXPECT: @gather(0b010) == 2
define i64 @gather(i3 %bits) {
  %mask = bitcast i3 %bits to <3 x i1>
  %pointers = getelementptr i64, ptr @table, <3 x i8> <i8 0, i8 1, i8 2>
  %values = call <3 x i64> @llvm.masked.gather.v3i64.v3p0(<3 x ptr> %pointers, i32 8, <3 x i1> %mask,
                                                          <3 x i64> zeroinitializer)
  %sum = call i64 @llvm.vector.reduce.add.v3i64(<3 x i64> %values)
  ret i64 %sum
}

; EXPECT: @lane_overflow(0xff00807f) == 0b1000
define i4 @lane_overflow(i32 %bytes) {
  %v = bitcast i32 %bytes to <4 x i8>
  %sum = call { <4 x i8>, <4 x i1> } @llvm.uadd.with.overflow.v4i8(<4 x i8> %v, <4 x i8> splat (i8 1))
  %carries = extractvalue { <4 x i8>, <4 x i1> } %sum, 1
  %bits = bitcast <4 x i1> %carries to i4
  ret i4 %bits
}

; EXPECT: @quad_sign(0x12340000000000000000000000000005) == 0x92340000000000000000000000000005
define i128 @quad_sign(i128 %bits) {
  %quad = bitcast i128 %bits to fp128
  %negated = fneg fp128 %quad
  %result = bitcast fp128 %negated to i128
  ret i128 %result
}

; EXPECT: @unaligned_double(0.1) == 0.1
define double @unaligned_double(double %x) {
  %bytes = alloca [16 x i8], align 8
  %at = getelementptr i8, ptr %bytes, i32 1
  %doubled = fadd double %x, %x
  store volatile double %doubled, ptr %at, align 1
  %back = load volatile double, ptr %at, align 1
  %result = fmul double %back, 0.5
  ret double %result
}

; EXPECT: @fixed_point(0x0180, -0x0200) == -0x0300
; EXPECT: @fixed_point(0x7000, 0x0200) == 0x7fff
define i16 @fixed_point(i16 %a, i16 %b) {
  %product = call i16 @llvm.smul.fix.sat.i16(i16 %a, i16 %b, i32 8)
  ret i16 %product
}

define i64 @second_unnamed(i32 %bias, ...) noinline {
  %list = alloca [3 x ptr]
  call void @llvm.va_start.p0(ptr %list)
  %skipped = va_arg ptr %list, i32
  %in_registers = va_arg ptr %list, i64
  %on_stack = va_arg ptr %list, double
  call void @llvm.va_end.p0(ptr %list)
  %whole = fptosi double %on_stack to i64
  %wide = zext i32 %bias to i64
  %sum = add i64 %in_registers, %whole
  %result = add i64 %sum, %wide
  ret i64 %result
}

define i64 @thunk(i32 %bias, ...) noinline {
  %more = sdiv i32 1000, %bias
  %result = musttail call i64 (i32, ...) @second_unnamed(i32 %more, ...)
  ret i64 %result
}

; EXPECT: @forward_unnamed(0x100000000) == 0x10000006b
define i64 @forward_unnamed(i64 %x) {
  %result = call i64 (i32, ...) @thunk(i32 10, i32 0, i64 %x, double 7.0)
  ret i64 %result
}

; A result too large for registers, through a musttail call.
define %mixed @make_again(i32 %n) noinline {
  %next = add i32 %n, 1
  %m = musttail call %mixed @make(i32 %next)
  ret %mixed %m
}

; EXPECT: @hidden_result(1) == 2100
define i64 @hidden_result(i32 %n) {
  %m = call %mixed @make_again(i32 %n)
  %result = call i64 @digest(i8 0, %mixed %m)
  ret i64 %result
}
