; Interpolation from parameters that a quad's lanes hold, over three primitives and some quads
; that are not full.
;
; DEVICES: gfx1[12]
; UPSTREAM: O2
; LAUNCH: i32:0x140000 --lanes=0xfdbf7ff1
; ORACLE: def exports(lane):
; ORACLE:     if not 0xFDBF7FF1 >> lane & 1:
; ORACLE:         return {}
; ORACLE:     primitive, i, j = (lane >= 12) + (lane >= 20), vector(0, lane), vector(1, lane)
; ORACLE:     def corners(*place): return [parameter(primitive, *place, c) for c in range(3)]
; ORACLE:     def at(p0, p10, p20): return p0 + p10 * i + p20 * j
; ORACLE:     def half(which): return at(*(halves(c)[which] for c in corners(1, 3)))
; ORACLE:     def rounded(x): return struct.unpack("<e", struct.pack("<e", x))[0]
; ORACLE:     p0, p10, p20 = corners(2, 1)
; ORACLE:     whole = struct.unpack("<f", struct.pack("<f", p0 + p10 * i))[0] + p20 * j
; ORACLE:     direct = parameter(0, 0, 1, 2)
; ORACLE:     pairs = [rounded(half(0)), rounded(half(1)), rounded(half(0)), None]
; ORACLE:     return {"mrt0": [whole, direct, None, None], "mrt1": pairs}

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @test(i32 inreg %table, i32 inreg %primitives, <2 x float> %ij) {
  %i = extractelement <2 x float> %ij, i32 0
  %j = extractelement <2 x float> %ij, i32 1
  %corners = call float @llvm.amdgcn.lds.param.load(i32 1, i32 2, i32 %primitives)
  %part = call float @llvm.amdgcn.interp.inreg.p10(float %corners, float %i, float %corners)
  %whole = call float @llvm.amdgcn.interp.inreg.p2(float %corners, float %j, float %part)
  %direct = call float @llvm.amdgcn.lds.direct.load.f32(i32 u0x20014)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 3, float %whole, float %direct, float poison, float poison, i1 false, i1 false)

  %pairs = call float @llvm.amdgcn.lds.param.load(i32 3, i32 1, i32 %primitives)
  %low.part = call float @llvm.amdgcn.interp.inreg.p10.f16(float %pairs, float %i, float %pairs, i1 false)
  %low.half = call half @llvm.amdgcn.interp.inreg.p2.f16(float %pairs, float %j, float %low.part, i1 false)
  %low = fpext half %low.half to float
  %high.part = call float @llvm.amdgcn.interp.inreg.p10.f16(float %pairs, float %i, float %pairs, i1 true)
  %high.half = call half @llvm.amdgcn.interp.inreg.p2.f16(float %pairs, float %j, float %high.part, i1 true)
  %high = fpext half %high.half to float
  %cut.part = call float @llvm.amdgcn.interp.p10.rtz.f16(float %pairs, float %i, float %pairs, i1 false)
  %cut.half = call half @llvm.amdgcn.interp.p2.rtz.f16(float %pairs, float %j, float %cut.part, i1 false)
  %cut = fpext half %cut.half to float
  call void @llvm.amdgcn.exp.f32(i32 1, i32 7, float %low, float %high, float %cut, float poison, i1 true, i1 false)
  ret void
}
