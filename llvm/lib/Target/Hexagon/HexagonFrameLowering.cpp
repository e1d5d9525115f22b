// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lays out frames and writes prologues and epilogues.

#include "HexagonFrameLowering.h"
#include "HexagonSubtarget.h"
#include "MCTargetDesc/HexagonForms.h"
#include "Machine/HexagonBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Hexagon;

/// The size of the record of fp and lr.
static constexpr int64_t RecordSize = 8;

bool HexagonFrameLowering::hasReservedCallFrame(
    const MachineFunction &MF) const {
  return !MF.getFrameInfo().hasVarSizedObjects();
}

// allocframe knows only fp.
SmallVector<MCPhysReg, 12>
HexagonFrameLowering::listPointers(const MachineFunction &, bool IsBase) const {
  if (!IsBase)
    return {FP};
  return {R27, R26, R25, R24, R23, R22, R21, R20, R17, R16};
}

bool HexagonFrameLowering::needsRecord(const MachineFunction &MF,
                                       bool SavesRegisters) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  return MFI.hasCalls() || MFI.isFrameAddressTaken() ||
         !MF.getRegInfo().def_empty(LR) ||
         ((SavesRegisters || MFI.getObjectIndexEnd() > 0 ||
           MF.getTarget().Options.DisableFramePointerElim(MF)) &&
          CPUFrameLowering::hasFP(MF));
}

bool HexagonFrameLowering::hasFP(const MachineFunction &MF) const {
  return needsRecord(MF, !MF.getFrameInfo().getCalleeSavedInfo().empty());
}

// Offsets from sp are positive, which predicated and short forms need.
StackOffset
HexagonFrameLowering::getFrameIndexReference(const MachineFunction &MF,
                                             int Index, Register &Base) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  bool IsBeyondGap = isRealigned(MF) ? MFI.isFixedObjectIndex(Index)
                                     : !hasReservedCallFrame(MF);
  if (IsBeyondGap && hasFP(MF)) {
    Base = FP;
    return StackOffset::getFixed(MFI.getObjectOffset(Index) + RecordSize);
  }
  Base = hasBasePointer(MF) ? getBasePointer(MF) : MCRegister(SP);
  return StackOffset::getFixed(MFI.getObjectOffset(Index) +
                               int64_t(MFI.getStackSize()));
}

static MCRegister getPartner(MCRegister Reg) {
  return R0 + (getNumber(Reg) ^ 1);
}

void HexagonFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                                BitVector &Saved,
                                                RegScavenger *) const {
  CPUFrameLowering::determineCalleeSaves(MF, Saved, nullptr);
  if (MF.getFunction().hasFnAttribute(Attribute::Naked))
    return;
  if (hasBasePointer(MF))
    Saved.set(getBasePointer(MF));
  for (unsigned Reg = R16; Reg <= R27; ++Reg)
    if (Saved[Reg])
      Saved.set(getPartner(Reg));
  if (MF.getSubtarget<HexagonSubtarget>().isR19Reserved())
    Saved.reset(R19);
}

// The two registers of a pair share a slot.
bool HexagonFrameLowering::assignCalleeSavedSpillSlots(
    MachineFunction &MF, const TargetRegisterInfo *,
    std::vector<CalleeSavedInfo> &Saves) const {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  int64_t Offset = 0;
  int Slot = 0;
  if (needsRecord(MF, !Saves.empty()))
    MFI.CreateFixedSpillStackObject(RecordSize, Offset -= RecordSize);
  for (CalleeSavedInfo &Save : Saves) {
    if (getNumber(Save.getReg()) % 2 == 0)
      Slot = MFI.CreateFixedSpillStackObject(8, Offset -= 8);
    Save.setFrameIdx(Slot);
  }
  return true;
}

/// Each pair, or lone register, that the function saves, and its slot.
static SmallVector<std::pair<MCRegister, int>, 6>
getSaves(const MachineFrameInfo &MFI) {
  SmallVector<std::pair<MCRegister, int>, 6> Saves;
  for (const CalleeSavedInfo &Save : MFI.getCalleeSavedInfo()) {
    if (unsigned Number = getNumber(Save.getReg()); Number % 2)
      Saves.back().first = getRegister(DoubleRegsRegClassID, Number - 1);
    else
      Saves.emplace_back(Save.getReg(), Save.getFrameIdx());
  }
  return Saves;
}

static void addToStackPointer(HexagonBuilder &B, int64_t Bytes) {
  if (Bytes)
    B.emit(ADDi).use(SP).imm(Bytes).def(SP);
}

static MachineMemOperand *describeRecord(MachineFunction &MF,
                                         MachineMemOperand::Flags Access) {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  int Slot = MFI.getObjectIndexBegin() + int(getSaves(MFI).size());
  return MF.getMachineMemOperand(MachinePointerInfo::getFixedStack(MF, Slot),
                                 Access, RecordSize, Align(8));
}

void HexagonFrameLowering::emitPrologue(MachineFunction &MF,
                                        MachineBasicBlock &MBB) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  auto Size = int64_t(MFI.getStackSize());
  MachineBasicBlock::iterator Body = MBB.begin();
  HexagonBuilder B(MBB, Body, DebugLoc());
  B.setInstrFlags(MachineInstr::FrameSetup);
  isel::FrameDescriber Unwind(MF, B, MF.needsFrameMoves());

  if (hasFP(MF)) {
    int64_t Locals = Size - RecordSize;
    bool Fits = getForm(ALLOCFRAME).Fields[0].fits(Locals);
    B.emit(ALLOCFRAME)
        .imm(Fits ? Locals : 0)
        .mem(describeRecord(MF, MachineMemOperand::MOStore))
        .insert();
    Unwind.framePointerSet(FP, RecordSize);
    Unwind.saved({FP, LR}, 4, RecordSize);
    addToStackPointer(B, Fits ? 0 : -Locals);
  } else if (Size) {
    addToStackPointer(B, -Size);
    Unwind.stackMoved(Size);
  }
  for (auto [Reg, Slot] : getSaves(MFI))
    HexagonInstrInfo::store(B, Reg, Slot, MF);
  for (const CalleeSavedInfo &Save : MFI.getCalleeSavedInfo())
    Unwind.saved(Save.getReg().asMCReg(), 4,
                 -MFI.getObjectOffset(Save.getFrameIdx()) -
                     getNumber(Save.getReg()) % 2 * 4);
  if (isRealigned(MF) && hasFP(MF))
    B.emit(ANDi)
        .use(SP)
        .imm(-int64_t(std::max(MFI.getMaxAlign(), getStackAlign()).value()))
        .def(SP);
  if (hasBasePointer(MF))
    B.emit(TFR).use(SP).def(getBasePointer(MF));
}

void HexagonFrameLowering::emitEpilogue(MachineFunction &MF,
                                        MachineBasicBlock &MBB) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  MachineInstr &Return = *MBB.getFirstTerminator();
  HexagonBuilder B(Return);
  B.setInstrFlags(MachineInstr::FrameDestroy);
  for (auto [Reg, Slot] : getSaves(MFI))
    HexagonInstrInfo::load(B, Reg, Slot, MF);
  if (!hasFP(MF))
    return addToStackPointer(B, int64_t(MFI.getStackSize()));

  bool Returns = Return.getOpcode() == RET;
  MachineInstrBuilder Leave =
      B.emit(Returns ? DEALLOC_RETURN : DEALLOCFRAME)
          .mem(describeRecord(MF, MachineMemOperand::MOLoad))
          .insert();
  if (Returns) {
    Leave.copyImplicitOps(Return);
    Return.eraseFromParent();
  }
}

void HexagonFrameLowering::moveStackPointer(MachineInstr &Before,
                                            int64_t Bytes) const {
  HexagonBuilder B(Before);
  addToStackPointer(B, Bytes);
}
