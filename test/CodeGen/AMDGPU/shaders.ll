; Where shaders find their arguments and leave their results, and what their driver is told.

; DEFINE: %{pal} = -mtriple=amdgcn--amdpal -mcpu=gfx900
; RUN: %fast %{pal} %s -o - | FileCheck %s --check-prefixes=CHECK,PAL,BANKS32
; RUN: %global %{pal} %s -o - | FileCheck %s --check-prefixes=CHECK,PAL,BANKS32
; RUN: %dag %{pal} %s -o - | FileCheck %s --check-prefixes=CHECK,PAL,BANKS32
; RUN: %fast %{pal} -mattr=+ldsbankcount16 -O0 %s -o - | FileCheck %s --check-prefix=BANKS16
; RUN: %global %{pal} -mattr=+ldsbankcount16 -O0 %s -o - | FileCheck %s --check-prefix=BANKS16
; RUN: %dag %{pal} -mattr=+ldsbankcount16 -O0 %s -o - | FileCheck %s --check-prefix=BANKS16
; RUN: %dag -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,MESA,BANKS32

; Upstream's assembler makes the same object of the text.
; DEFINE: %{same} = %dag %{pal} %s -o %t.s && %dag %{pal} %s -filetype=obj -o %t.o \
; DEFINE:   && llvm-objdump -r -s -j .text - < %t.o > %t.ours \
; DEFINE:   && llvm-mc -triple=amdgcn--amdpal -mcpu=gfx900 -filetype=obj %t.s | llvm-objdump -r -s -j .text - | diff - %t.ours
; RUN: %{same}
; RUN: llvm-readelf --file-header --notes %t.o | FileCheck %s --check-prefix=OBJECT
; OBJECT: OS/ABI: AMDGPU - PAL
; OBJECT: .entry_point: vertex

; Only the second pair of barycentrics and the x position are used, so they are v0 to v2.
; CHECK-LABEL: pixel:
; PAL: s_mov_b32 m0, s
; CHECK: v_interp_p1_f32 [[FIRST:v[0-9]+]], v0, attr2.y
; CHECK: v_interp_p2_f32 [[FIRST]], v1, attr2.y
; CHECK: v_interp_mov_f32 v{{[0-9]+}}, p0, attr32.w
; CHECK: s_setreg_b32 2177,
; BANKS32: v_interp_p1ll_f16 [[HALF:v[0-9]+]], v0, attr1.x high
; BANKS16: v_interp_mov_f32 {{.*}} attr32.w
; BANKS16: v_interp_mov_f32 [[ORIGIN:v[0-9]+]], p0, attr1.x
; BANKS16: v_interp_p1lv_f16 v{{[0-9]+}}, v{{[0-9]+}}, attr1.x, [[ORIGIN]] high
; BANKS32: v_interp_p2_f16 v{{[0-9]+}}, v1, attr1.x, [[HALF]] high
; CHECK: exp mrt1 [[PACKED:v[0-9]+]], [[PACKED]], off, off compr
; CHECK: s_mov_b32 s{{[0-9]+}}, offset@abs32@lo
; CHECK: exp mrt0 [[FIRST]], v2, v{{[0-9]+}}, v{{[0-9]+}} done vm
; CHECK-NEXT: s_endpgm
define amdgpu_ps void @pixel(i32 inreg %base, <2 x float> %sample, <2 x float> %center, <2 x float> %centroid, <3 x float> %model,
                             <2 x float> %a, <2 x float> %b, <2 x float> %c, float %stipple, float %x) {
  %i = extractelement <2 x float> %center, i32 0
  %j = extractelement <2 x float> %center, i32 1
  %p1 = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %base)
  %p2 = call float @llvm.amdgcn.interp.p2(float %p1, float %j, i32 1, i32 2, i32 %base)
  %flat = call float @llvm.amdgcn.interp.mov(i32 2, i32 3, i32 32, i32 %base)
  %h1 = call float @llvm.amdgcn.interp.p1.f16(float %i, i32 0, i32 1, i1 true, i32 %base)
  %h2 = call half @llvm.amdgcn.interp.p2.f16(float %h1, float %j, i32 0, i32 1, i1 true, i32 %base)
  %pair = insertelement <2 x half> zeroinitializer, half %h2, i32 0
  call void @llvm.amdgcn.exp.compr.v2f16(i32 1, i32 3, <2 x half> %pair, <2 x half> poison, i1 false, i1 false)
  %number = call i32 @llvm.amdgcn.reloc.constant(metadata !{!"offset"})
  %real = bitcast i32 %number to float
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %p2, float %x, float %flat, float %real, i1 true, i1 true)
  ret void
}

; The sample needs helper lanes, which must not store.
; CHECK-LABEL: textured:
; CHECK: s_mov_b{{32|64}} [[LIVE:s.*]], exec
; CHECK-NEXT: s_wqm_b{{32|64}} exec
; CHECK: s_and_b{{32|64}} exec{{.*}}, [[LIVE]]
; CHECK: buffer_store_dword
; CHECK: image_sample
; CHECK: s_mov_b{{32|64}} exec{{(_lo)?}}, [[LIVE]]
; CHECK: s_waitcnt vmcnt(0)
; CHECK-NOT: s_endpgm
define amdgpu_ps float @textured(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %s) {
  call void @llvm.amdgcn.raw.buffer.store.f32(float %s, <4 x i32> %sampler, i32 0, i32 0, i32 0)
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %s, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}

; The argument leaves s0 before the descriptor of private memory goes there.
; CHECK-LABEL: compute:
; PAL: s_mov_b32 m0, s1
; PAL-NEXT: s_mov_b32 s{{[0-9]+}}, s0
; PAL: s_getpc_b64 s[2:3]
; PAL: s_load_dwordx4 s[0:3], s[{{.*}}], 16
; MESA: s_mov_b32 m0, s3
; MESA: s_mov_b32 s3, 0x31c16000
; CHECK: s_add_u32 s0, s0, m0
; CHECK: buffer_store_dword
; CHECK: s_mov_b32 s0, s
; CHECK: s_mov_b32 s1, 4
; CHECK-NOT: s_endpgm
define amdgpu_cs { i32, float, i32 } @compute(i32 inreg %given, <3 x i32> %id) {
  %slot = alloca [8 x float], addrspace(5)
  %y = extractelement <3 x i32> %id, i32 1
  %place = getelementptr float, ptr addrspace(5) %slot, i32 %y
  store volatile float 1.0, ptr addrspace(5) %place
  %result = insertvalue { i32, float, i32 } { i32 poison, float 2.0, i32 4 }, i32 %given, 0
  ret { i32, float, i32 } %result
}

; An export reads its registers late.
; CHECK-LABEL: vertex:
; CHECK: exp pos0 v0, v0, v0, v0 done
; CHECK-NEXT: s_waitcnt expcnt(0)
; CHECK-NEXT: v_add_f32_e32 v0, v0, v0
; CHECK-NEXT: exp param3 off, v0, off, off
define amdgpu_vs void @vertex(float %x) {
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %x, float %x, float %x, float %x, i1 true, i1 false)
  %y = fadd float %x, %x
  call void @llvm.amdgcn.exp.f32(i32 35, i32 2, float %y, float %y, float %y, float %y, i1 false, i1 false)
  ret void
}

; PAL: .amdgpu_pal_metadata
; PAL: .entry_point: compute
; PAL-NEXT: .scratch_memory_size: 32
; MESA: .section .AMDGPU.config
; MESA: .long 165580
; MESA-NEXT: .long 258
; MESA-NEXT: .long 165584
; MESA-NEXT: .long 258
