// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prologues and epilogues.

#include "AMDGPUFrameLowering.h"
#include "AMDGPUFunctionInfo.h"
#include "AMDGPURegisterInfo.h"
#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "llvm/CodeGen/ISelCommon/InstrBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace AMDGPU;

void AMDGPU::emitFrameAccess(isel::InstrBuilder &B, bool Stores, Register Reg,
                             const MachineOperand &Base, unsigned Offset) {
  if (Stores)
    B.emit(PRIVATE_STORE_DWORD_BASED).add(Base).use(Reg).imm(Offset).insert();
  else
    B.emit(PRIVATE_LOAD_DWORD_BASED).add(Base).imm(Offset).def(Reg);
}

void AMDGPU::withLanes(isel::InstrBuilder &B, int64_t Lanes,
                       function_ref<void()> Body) {
  B.emit(S_MOV_B64).use(EXEC).def(SparePair);
  B.emit(S_MOV_B64).imm(Lanes).def(EXEC);
  Body();
  B.emit(S_MOV_B64).use(SparePair).def(EXEC);
}

static bool setsStackPointer(const MachineFunction &MF) {
  return MF.getFrameInfo().hasCalls() ||
         AMDGPUFunctionInfo::get(MF).MovesStackPointer;
}

bool AMDGPUFrameLowering::hasFP(const MachineFunction &MF) const {
  return !AMDGPUFunctionInfo::get(MF).IsKernel && setsStackPointer(MF);
}

static int64_t getWaveBytes(const MachineFunction &MF) {
  return int64_t(alignTo(MF.getFrameInfo().getStackSize(), StackAlignment) *
                 WaveSize);
}

/// The hardware gives all waves the same private base, and each an offset.
static void startKernel(isel::InstrBuilder &B, MachineBasicBlock &Entry) {
  MachineFunction &MF = *Entry.getParent();
  unsigned &Preloads = AMDGPUFunctionInfo::get(MF).Preloads;
  if (!setsStackPointer(MF) && MF.getFrameInfo().getStackSize() == 0)
    return;
  Preloads |= 1 << PreloadWaveOffset;
  auto Read = [&](unsigned Number) {
    if (!Entry.isLiveIn(getScalar(Number)))
      Entry.addLiveIn(getScalar(Number));
    return getScalar(Number);
  };
  MCRegister Offset = Read(getPreloadRegister(Preloads, PreloadWaveOffset));
  auto Add = [&](Preload Base, MCRegister Low, MCRegister High) {
    unsigned First = getPreloadRegister(Preloads, Base);
    B.emit(S_ADD_U32).use(Read(First)).use(Offset).def(Low);
    B.emit(S_ADDC_U32).use(Read(First + 1)).imm(0).def(High);
  };
  if (Preloads >> PreloadFlatScratch & 1)
    Add(PreloadFlatScratch, FLAT_SCRATCH_LO, FLAT_SCRATCH_HI);
  Add(PreloadPrivateBuffer, S0, S1);
  if (setsStackPointer(MF))
    B.emit(S_MOV_B32).imm(getWaveBytes(MF)).def(StackPointer);
}

static void moveWholeWave(isel::InstrBuilder &B, const AMDGPUFunctionInfo &Info,
                          bool Stores) {
  if (!Info.WholeWave.empty())
    withLanes(B, -1, [&] {
      for (auto [Reg, Slot] : Info.WholeWave)
        emitFrameAccess(B, Stores, Reg, MachineOperand::CreateFI(Slot));
    });
}

void AMDGPUFrameLowering::emitPrologue(MachineFunction &MF,
                                       MachineBasicBlock &MBB) const {
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  isel::InstrBuilder B(MF, {});
  B.setInsertPoint(MBB, MBB.begin());
  B.setInstrFlags(MachineInstr::FrameSetup);
  if (Info.IsKernel)
    return startKernel(B, MBB);
  if (hasFP(MF)) {
    B.emit(S_MOV_B32).use(FramePointer).def(SpareWord);
    B.emit(S_MOV_B32).use(StackPointer).def(FramePointer);
    B.emit(S_ADD_U32).use(StackPointer).imm(getWaveBytes(MF)).def(StackPointer);
  }
  moveWholeWave(B, Info, /*Stores=*/true);
  if (hasFP(MF))
    B.emit(V_WRITELANE_B32).use(SpareWord).imm(0).def(Info.WholeWave[0].first);
}

void AMDGPUFrameLowering::emitEpilogue(MachineFunction &MF,
                                       MachineBasicBlock &MBB) const {
  const auto &Info = AMDGPUFunctionInfo::get(MF);
  if (Info.IsKernel || MBB.back().getOpcode() == S_ENDPGM)
    return;
  isel::InstrBuilder B(MF, {});
  B.setInsertPoint(MBB.back());
  B.setInstrFlags(MachineInstr::FrameDestroy);
  if (hasFP(MF))
    B.emit(V_READLANE_B32).use(Info.WholeWave[0].first).imm(0).def(SpareWord);
  moveWholeWave(B, Info, /*Stores=*/false);
  if (hasFP(MF)) {
    B.emit(S_MOV_B32).use(FramePointer).def(StackPointer);
    B.emit(S_MOV_B32).use(SpareWord).def(FramePointer);
  }
}

void AMDGPUFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                               BitVector &Saved,
                                               RegScavenger *Scavenger) const {
  TargetFrameLowering::determineCalleeSaves(MF, Saved, Scavenger);
  for (auto [Reg, Slot] : AMDGPUFunctionInfo::get(MF).WholeWave)
    Saved.reset(Reg);
}

static bool moveSaved(MachineBasicBlock &MBB,
                      MachineBasicBlock::iterator Before,
                      ArrayRef<CalleeSavedInfo> Saved, bool Stores) {
  isel::InstrBuilder B(*MBB.getParent(), {});
  B.setInsertPoint(MBB, Before);
  for (const CalleeSavedInfo &Entry : Saved)
    emitFrameAccess(B, Stores, Entry.getReg(),
                    MachineOperand::CreateFI(Entry.getFrameIdx()));
  return true;
}

bool AMDGPUFrameLowering::spillCalleeSavedRegisters(
    MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
    ArrayRef<CalleeSavedInfo> Saved, const TargetRegisterInfo *) const {
  return moveSaved(MBB, Before, Saved, /*Stores=*/true);
}

bool AMDGPUFrameLowering::restoreCalleeSavedRegisters(
    MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
    MutableArrayRef<CalleeSavedInfo> Saved, const TargetRegisterInfo *) const {
  return MBB.back().getOpcode() == S_ENDPGM ||
         moveSaved(MBB, Before, Saved, /*Stores=*/false);
}
