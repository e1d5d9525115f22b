; Arguments of over 2,048 bytes reach their carriers through memory. Some callees take another type
; with the same carrier, so that a mistake on one side does not undo that on the other.
; CELLS: ^(armhf|armeb|hexagon)\.

@bytes = global [2080 x i8] zeroinitializer, align 8
@copy = global [2080 x i8] zeroinitializer, align 8

declare i32 @memcmp(ptr, ptr, i32)
declare ptr @memset(ptr, i32, i32)

define void @fill() noinline {
entry:
  call ptr @memset(ptr @copy, i32 0, i32 2080)
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  %rest = urem i32 %next, 251
  %byte = trunc i32 %rest to i8
  %place = getelementptr i8, ptr @bytes, i32 %i
  store i8 %byte, ptr %place
  %more = icmp ult i32 %next, 2080
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @keep_odd_bytes(i32 %odd, i16408 %v) noinline {
  store i16408 %v, ptr @copy, align 8
  ret void
}

; EXPECT: @odd_bytes() == 0
define i32 @odd_bytes() {
  call void @fill()
  %v = load <2051 x i8>, ptr @bytes, align 8
  call void @keep_odd_bytes(i32 1, <2051 x i8> %v)
  %r = call i32 @memcmp(ptr @bytes, ptr @copy, i32 2051)
  ret i32 %r
}

define void @keep_integer(i32 %odd, <1025 x i16> %v) noinline {
  store <1025 x i16> %v, ptr @copy, align 8
  ret void
}

; EXPECT: @integer() == 0
define i32 @integer() {
  call void @fill()
  %v = load i16400, ptr @bytes, align 8
  call void @keep_integer(i32 1, i16400 %v)
  %r = call i32 @memcmp(ptr @bytes, ptr @copy, i32 2050)
  ret i32 %r
}

define void @keep_floats(i32 %odd, <513 x float> %v) noinline {
  store <513 x float> %v, ptr @copy, align 8
  ret void
}

; EXPECT: @floats() == 0
define i32 @floats() {
  call void @fill()
  %v = load <513 x float>, ptr @bytes, align 8
  call void @keep_floats(i32 1, <513 x float> %v)
  %r = call i32 @memcmp(ptr @bytes, ptr @copy, i32 2052)
  ret i32 %r
}

define void @keep_array(i32 %odd, [130 x i128] %v) noinline {
  store [130 x i128] %v, ptr @copy, align 8
  ret void
}

; EXPECT: @array() == 0
define i32 @array() {
  call void @fill()
  %v = load [130 x i128], ptr @bytes, align 8
  call void @keep_array(i32 1, [130 x i128] %v)
  %r = call i32 @memcmp(ptr @bytes, ptr @copy, i32 2080)
  ret i32 %r
}

; A vector and an integer of over 4,096 bits are joined and cut by halves.
; EXPECT: @by_halves() == 0
define i32 @by_halves() {
  call void @fill()
  %words = load <270 x i32>, ptr @bytes, align 8
  %bits = bitcast <270 x i32> %words to i8640
  store i8640 %bits, ptr @copy, align 8
  %joined = call i32 @memcmp(ptr @bytes, ptr @copy, i32 1080)
  call void @fill()
  %again = load i8640, ptr @bytes, align 8
  %shorts = bitcast i8640 %again to <540 x i16>
  store <540 x i16> %shorts, ptr @copy, align 8
  %cut = call i32 @memcmp(ptr @bytes, ptr @copy, i32 1080)
  %r = or i32 %joined, %cut
  ret i32 %r
}
