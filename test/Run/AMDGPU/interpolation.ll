; Interpolation from LDS, over three primitives and some quads that are not full.
;
; DEVICES: gfx900|gfx10
; UPSTREAM: O2
; LAUNCH: i32:0x140000 --lanes=0xfdbf7ff1
; ORACLE: def exports(lane):
; ORACLE:     if not 0xFDBF7FF1 >> lane & 1:
; ORACLE:         return {}
; ORACLE:     primitive, i, j = (lane >= 12) + (lane >= 20), vector(0, lane), vector(1, lane)
; ORACLE:     def corners(*place): return [parameter(primitive, *place, c) for c in range(3)]
; ORACLE:     def at(p0, p10, p20): return p0 + p10 * i + p20 * j
; ORACLE:     def half(which): return at(*(halves(c)[which] for c in corners(1, 3)))
; ORACLE:     def bits(x): return struct.unpack("<H", struct.pack("<e", x))[0]
; ORACLE:     p0, p10, p20 = corners(2, 1)
; ORACLE:     whole = struct.unpack("<f", struct.pack("<f", p0 + p10 * i))[0] + p20 * j
; ORACLE:     pair = [bits(half(0)), bits(half(1)), None, None]
; ORACLE:     return {"mrt0": [whole, *corners(3, 0)], "mrt1": pair}

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @test(i32 inreg %table, i32 inreg %primitives, <2 x float> %ij) {
  %i = extractelement <2 x float> %ij, i32 0
  %j = extractelement <2 x float> %ij, i32 1
  %part = call float @llvm.amdgcn.interp.p1(float %i, i32 1, i32 2, i32 %primitives)
  %whole = call float @llvm.amdgcn.interp.p2(float %part, float %j, i32 1, i32 2, i32 %primitives)
  %p10 = call float @llvm.amdgcn.interp.mov(i32 0, i32 0, i32 3, i32 %primitives)
  %p20 = call float @llvm.amdgcn.interp.mov(i32 1, i32 0, i32 3, i32 %primitives)
  %p0 = call float @llvm.amdgcn.interp.mov(i32 2, i32 0, i32 3, i32 %primitives)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %whole, float %p0, float %p10, float %p20, i1 false, i1 true)

  %low.part = call float @llvm.amdgcn.interp.p1.f16(float %i, i32 3, i32 1, i1 false, i32 %primitives)
  %low = call half @llvm.amdgcn.interp.p2.f16(float %low.part, float %j, i32 3, i32 1, i1 false, i32 %primitives)
  %high.part = call float @llvm.amdgcn.interp.p1.f16(float %i, i32 3, i32 1, i1 true, i32 %primitives)
  %high = call half @llvm.amdgcn.interp.p2.f16(float %high.part, float %j, i32 3, i32 1, i1 true, i32 %primitives)
  %first = insertelement <2 x half> poison, half %low, i32 0
  %pair = insertelement <2 x half> %first, half %high, i32 1
  call void @llvm.amdgcn.exp.compr.v2f16(i32 1, i32 3, <2 x half> %pair, <2 x half> poison, i1 true, i1 true)
  ret void
}
