; Killed lanes export nothing. Demoted ones do not either, but still help their quads.
;
; DEVICES: gfx900|gfx1
; Upstream lacks a wait that gfx1100 needs in wave64.
; UPSTREAM: (?<!1100-wave64)\.upstream-O2
; LAUNCH: --lanes=0xfffeffff
; ORACLE: def exports(lane):
; ORACLE:     if lane >= 24 or lane % 3 == 0 or lane == 16:
; ORACLE:         return {}
; ORACLE:     beside = lane ^ 1
; ORACLE:     is_live = beside % 3 != 0 and beside != 16
; ORACLE:     return {"mrt0": [beside, int(is_live), int(beside != 16), int(lane // 4 == 1)]}

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @test(i32 inreg %table, <2 x float> %ij) {
  %i = extractelement <2 x float> %ij, i32 0
  %quadrupled = fmul float %i, 4.0
  %next = fptoui float %quadrupled to i32
  %lane = sub i32 %next, 1
  %covered = call i1 @llvm.amdgcn.ps.live()
  %near = icmp ult i32 %lane, 24
  call void @llvm.amdgcn.kill(i1 %near)
  %rest = urem i32 %lane, 3
  %stays = icmp ne i32 %rest, 0
  call void @llvm.amdgcn.wqm.demote(i1 %stays)
  %live = call i1 @llvm.amdgcn.live.mask()

  %live.word = select i1 %live, i32 256, i32 0
  %covered.word = select i1 %covered, i32 512, i32 0
  %flags = or i32 %live.word, %covered.word
  %own = or i32 %flags, %lane
  %soft = call i32 @llvm.amdgcn.softwqm.i32(i32 %own)
  %swapped = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %soft, i32 177, i32 15, i32 15, i1 true)
  %beside = call i32 @llvm.amdgcn.wqm.i32(i32 %swapped)
  %number = and i32 %beside, 255
  %is.live = call i32 @llvm.amdgcn.ubfe.i32(i32 %beside, i32 8, i32 1)
  %is.covered = lshr i32 %beside, 9
  %fifth = icmp eq i32 %lane, 5
  %quad = call i1 @llvm.amdgcn.wqm.vote(i1 %fifth)
  %in.quad = zext i1 %quad to i32
  call void @llvm.amdgcn.exp.i32(i32 0, i32 15, i32 %number, i32 %is.live, i32 %is.covered, i32 %in.quad, i1 true, i1 true)
  ret void
}
