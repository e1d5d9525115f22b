; IR that front ends seldom make. Each module must be valid at both pointer widths.

; DEFINE: %{valid} = %s -filetype=obj -o - | %spirv-tools/spirv-val
; RUN: %fast -O0 %{valid} && %global -O0 %{valid} && %dag -O0 %{valid} && %dag -O2 %{valid}
; REDEFINE: %{valid} = -mtriple=spirv32 %s -filetype=obj -o - | %spirv-tools/spirv-val
; RUN: %fast -O2 %{valid} && %global -O2 %{valid} && %dag -O2 %{valid}

%unknown = type opaque

@0 = internal addrspace(1) global i128 -2
@empty = addrspace(1) global {} zeroinitializer
@unsized = external addrspace(1) global [0 x i32]
@hidden = external addrspace(1) global %unknown
@flexible = addrspace(1) global { i8, [0 x i64] } { i8 1, [0 x i64] poison }
@pointers = addrspace(1) global <2 x ptr addrspace(1)> <ptr addrspace(1) @0, ptr addrspace(1) null>
@forged = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) inttoptr (i16 8 to ptr addrspace(1)) to ptr addrspace(4))
@mask = addrspace(2) constant <3 x i1> <i1 true, i1 false, i1 poison>
@other = internal alias i128, ptr addrspace(1) @0
@llvm.used = appending global [1 x ptr] [ptr @called_kernel], section "llvm.metadata"

define available_externally i32 @offered() {
  ret i32 1
}

define {} @nothing({} %a, [0 x i8] %b, { i1, <2 x half> } %c) {
  %none = alloca {}
  %wide = alloca i8, i128 3
  store volatile ptr %none, ptr %wide
  %again = call {} @nothing({} %a, [0 x i8] %b, { i1, <2 x half> } %c)
  %one = call i32 @offered()
  ret {} %again
}

define ptr addrspace(4) @constants(i128 %key, ptr %out) {
entry:
  store volatile ptr addrspace(1) @unsized, ptr %out
  store volatile ptr addrspace(1) @hidden, ptr %out
  store volatile <2 x ptr addrspace(1)> <ptr addrspace(1) @other, ptr addrspace(1) @empty>, ptr %out
  switch i128 %key, label %far [ i128 1, label %join
                                 i128 u0x10000000000000000, label %join ]
far:
  %at = getelementptr i32, ptr addrspace(4) null, i128 %key
  br label %join
dead:
  %self = add i32 %self, 1
  br label %join
join:
  %r = phi ptr addrspace(4) [ addrspacecast (ptr addrspace(1) @0 to ptr addrspace(4)), %entry ],
    [ addrspacecast (ptr addrspace(1) @0 to ptr addrspace(4)), %entry ], [ %at, %far ], [ poison, %dead ]
  ret ptr addrspace(4) %r
}

define <3 x i32> @pointer_lanes(<3 x ptr addrspace(1)> %bases, <3 x i16> %indices, <3 x i1> %which) {
  %at = getelementptr { i8, i32 }, <3 x ptr addrspace(1)> %bases, <3 x i16> %indices, i32 1
  %generic = addrspacecast <3 x ptr addrspace(1)> %at to <3 x ptr addrspace(4)>
  %r = call <3 x i32> @llvm.masked.gather.v3i32.v3p4(<3 x ptr addrspace(4)> %generic, i32 4, <3 x i1> %which, <3 x i32> poison)
  ret <3 x i32> %r
}

define void @reals(<5 x float> %odd, <4 x half> %x, double %y, i64 %n, ptr %out) {
  %a = call { <5 x float>, <5 x i16> } @llvm.frexp.v5f32.v5i16(<5 x float> %odd)
  store volatile { <5 x float>, <5 x i16> } %a, ptr %out
  %b = call <4 x half> @llvm.powi.v4f16.i16(<4 x half> %x, i16 3)
  %c = call <4 x half> @llvm.minimum.v4f16(<4 x half> %b, <4 x half> %x)
  %d = call <4 x i8> @llvm.fptosi.sat.v4i8.v4f16(<4 x half> %c)
  store volatile <4 x i8> %d, ptr %out
  %e = call <5 x i64> @llvm.lrint.v5i64.v5f32(<5 x float> %odd)
  store volatile <5 x i64> %e, ptr %out
  %f = call <4 x i1> @llvm.is.fpclass.v4f16(<4 x half> %x, i32 267)
  %g = fcmp true <4 x half> %x, %b
  %h = icmp slt <4 x i1> %f, %g
  %i = uitofp <4 x i1> %h to <4 x double>
  %j = call double @llvm.vector.reduce.fadd.v4f64(double %y, <4 x double> %i)
  %k = call double @llvm.ldexp.f64.i64(double %j, i64 %n)
  store volatile double %k, ptr %out
  %l = frem <5 x float> %odd, %odd
  %m = call float @llvm.vector.reduce.fmax.v5f32(<5 x float> %l)
  store volatile float %m, ptr %out
  %o = call half @llvm.vector.reduce.fmin.v4f16(<4 x half> %x)
  %p = call half @llvm.canonicalize.f16(half %o)
  store volatile half %p, ptr %out
  ret void
}

define void @integers(<8 x i16> %a, <8 x i16> %b, i64 %n, ptr %out) {
  %c = call <8 x i16> @llvm.fshr.v8i16(<8 x i16> %a, <8 x i16> %b, <8 x i16> %b)
  %d = call <8 x i16> @llvm.bswap.v8i16(<8 x i16> %c)
  %e = call { <8 x i16>, <8 x i1> } @llvm.smul.with.overflow.v8i16(<8 x i16> %d, <8 x i16> %a)
  %f = extractvalue { <8 x i16>, <8 x i1> } %e, 1
  %g = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %f)
  call void @llvm.assume(i1 %g)
  %h = call i1 @llvm.vector.reduce.xor.v8i1(<8 x i1> %f)
  %lane = extractelement <8 x i1> %f, i64 %n
  %i = and i1 %h, %lane
  store volatile i1 %i, ptr %out
  %j = call <8 x i16> @llvm.sshl.sat.v8i16(<8 x i16> %a, <8 x i16> %b)
  store volatile <8 x i16> %j, ptr %out
  call void @llvm.prefetch.p0(ptr %out, i32 0, i32 3, i32 1)
  call void @llvm.memset.inline.p0.i64(ptr %out, i8 1, i64 70, i1 true)
  call void @llvm.memcpy.p0.p1.i8(ptr %out, ptr addrspace(1) @0, i8 0, i1 false)
  ret void
}

define spir_kernel void @called_kernel(target("spirv.Sampler") %sampler, ptr byval({ i8, i24 }) %odd) {
  ret void
}

define spir_kernel void @calling_kernel(i1 %which, target("spirv.Sampler") %a, target("spirv.Sampler") %b) {
  %odd = alloca { i8, i24 }
  %sampler = select i1 %which, target("spirv.Sampler") %a, target("spirv.Sampler") %b
  call spir_kernel void @called_kernel(target("spirv.Sampler") %sampler, ptr byval({ i8, i24 }) %odd)
  ret void
}
