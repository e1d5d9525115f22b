// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lays out frames, and chooses what to save.

#include "ARMFrameLowering.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterScavenging.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

bool ARMFrameLowering::isHandler(const Function &F, const ARMSubtarget &ST) {
  return F.hasFnAttribute("interrupt") && !ST.isMClass() &&
         !F.hasFnAttribute(Attribute::Naked);
}

bool ARMFrameLowering::maySign(const Function &F) {
  return !is_contained(
      {"", "none"}, F.getFnAttribute("sign-return-address").getValueAsString());
}

bool ARMFrameLowering::marksTargets(const Function &F) {
  Attribute Asked = F.getFnAttribute("branch-target-enforcement");
  return Asked.isValid() && Asked.getValueAsString() != "false";
}

SmallVector<MCPhysReg, 12>
ARMFrameLowering::listPointers(const MachineFunction &MF, bool IsBase) const {
  using namespace ARM;
  // The pairs that inline assembly is given come last.
  MCPhysReg Usual = MF.getSubtarget<ARMSubtarget>().getFramePointer();
  if (MF.getSubtarget<ARMSubtarget>().isThumb1())
    return {IsBase ? MCPhysReg(R6) : Usual, R7, R6, R5, R11, R10, R8};
  return {IsBase ? MCPhysReg(R6) : Usual, R11, R7, R10, R6, R8, R5, R4};
}

/// Whether \p Reg would come between the two words of the frame record, or
/// keep a frame pointer that Thumb-1 can only copy from being next to sp.
static bool isHigh(MCRegister Reg, const MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  MCRegister Frame = ARMFrameLowering::getFramePointer(MF);
  return Reg != ARM::LR && Reg != Frame &&
         (Reg > Frame || (ST.isThumb1() && !ARM::isLow(Frame))) &&
         ST.getFrameLowering()->hasFP(MF);
}

/// Whether the function, or one that it calls, may change the unit's state.
static bool disturbsVFP(const MachineFunction &MF) {
  auto IsWritten = [&](MCPhysReg Reg) {
    return MF.getRegInfo().isPhysRegModified(Reg);
  };
  return MF.getSubtarget<ARMSubtarget>().hasVFP() &&
         (MF.getFrameInfo().hasCalls() || IsWritten(ARM::FPSCR_NZCV) ||
          any_of(ARM::DPRRegClass, IsWritten));
}

ARMSaveAreas::ARMSaveAreas(const MachineFunction &MF)
    : IsHandler(ARMFrameLowering::isHandler(MF.getFunction(),
                                            MF.getSubtarget<ARMSubtarget>())) {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  if (IsHandler)
    Home = 4 * std::size(HandlerSaves);
  if (IsHandler && disturbsVFP(MF)) {
    ArrayRef<MCPhysReg> All = ARM::DPRRegClass.getRegisters();
    Scratch.emplace_back(All.take_front(8));
    if (MF.getSubtarget<ARMSubtarget>().hasD32())
      Scratch.emplace_back(All.drop_front(16));
    Home += 8;
    for (ArrayRef<MCRegister> Run : Scratch)
      Home += 8 * int64_t(Run.size());
  }
  for (const CalleeSavedInfo &Save : reverse(MFI.getCalleeSavedInfo()))
    (ARM::DPRRegClass.contains(Save.getReg()) ? Doubles
     : isHigh(Save.getReg(), MF)              ? High
                                              : Core)
        .push_back(Save.getReg());
  // Fixed objects are made last to first, the save slots last of all.
  int First = MFI.getObjectIndexBegin() + int(MFI.getCalleeSavedInfo().size());
  for (int Index = First; Index < 0 && Home < 16; ++Index)
    Home = std::max(Home, -MFI.getObjectOffset(Index));
}

// clang asks for a frame pointer on bare metal unless it is told not to. Where
// size comes first, a Thumb-1 leaf goes without: no other frame is below it,
// and its caller's is still in r7.
bool ARMFrameLowering::hasFP(const MachineFunction &MF) const {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  bool IsSpared = ST.isThumb1() && MF.getFunction().hasOptSize() &&
                  !MF.getFrameInfo().hasCalls() &&
                  !ST.hasFeature(ARM::FeatureFrameChain);
  return IsSpared ? needsFP(MF) : CPUFrameLowering::hasFP(MF);
}

// A larger call frame would put the emergency spill slot out of reach.
bool ARMFrameLowering::hasReservedCallFrame(const MachineFunction &MF) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  return !MFI.hasVarSizedObjects() && MFI.getMaxCallFrameSize() <= 2048;
}

StackOffset ARMFrameLowering::getFrameIndexReference(const MachineFunction &MF,
                                                     int Index,
                                                     Register &Base) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  int64_t Offset = MFI.getObjectOffset(Index);
  int64_t FromStack = Offset + int64_t(MFI.getStackSize());
  bool IsFixed = MFI.isFixedObjectIndex(Index);
  Base = ARM::SP;
  // Near the stack pointer, every address mode reaches a local.
  // Thumb-1 has no other mode worth having.
  if (hasReservedCallFrame(MF) && (MF.getSubtarget<ARMSubtarget>().isThumb1()
                                       ? !IsFixed || !isRealigned(MF)
                                       : !IsFixed && FromStack < 256))
    return StackOffset::getFixed(FromStack);

  if (isRealigned(MF) && !IsFixed) {
    if (hasBasePointer(MF))
      Base = getBasePointer(MF);
  } else if (hasFP(MF)) {
    // The frame pointer addresses the second save slot, which is its own.
    int64_t FromFrame =
        Offset - MFI.getObjectOffset(MFI.getCalleeSavedInfo()[1].getFrameIdx());
    if (IsFixed || !hasReservedCallFrame(MF) || -FromFrame < FromStack) {
      Base = getFramePointer(MF);
      return StackOffset::getFixed(FromFrame);
    }
  }
  return StackOffset::getFixed(FromStack);
}

/// Whether \p MI may need a register for a slot's address, however small the
/// frame is. NEON's accesses have no offset at all, MVE's a short one or none,
/// and VFP's count in words.
static bool hasAwkwardAddress(const MachineInstr &MI,
                              const MachineFrameInfo &MFI) {
  const MachineOperand *Slot =
      find_if(MI.operands(), std::mem_fn(&MachineOperand::isFI));
  if (Slot == MI.operands_end() || !MI.mayLoadOrStore())
    return false;
  int64_t Offset = Slot[1].getImm();
  return ARM::isNEON(MI.getDesc()) || ARM::isMainline(MI.getDesc()) ||
         is_contained(
             {ARM::qRELOAD2, ARM::qRELOAD4, ARM::qSPILL2, ARM::qSPILL4},
             MI.getOpcode()) ||
         Offset < 0 || Offset > MFI.getObjectSize(Slot->getIndex()) ||
         (ARM::getAddrMode(MI.getDesc()) == ARM::AddrMode::VFP &&
          commonAlignment(MFI.getObjectAlign(Slot->getIndex()), Offset) < 4);
}

/// A branch beyond 2 KiB is a bl, and the frame's harder steps need a register.
static void addThumb1Saves(const MachineFunction &MF, BitVector &Saved) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  // Even with its literal and a share of the pools, no instruction outgrows
  // this.
  uint64_t Bytes = 0;
  if (!Saved[ARM::LR])
    for (const MachineBasicBlock &MBB : MF) {
      Bytes += MBB.getAlignment().value() - 1;
      for (const MachineInstr &MI : MBB)
        Bytes += 2 * ST.getInstrInfo()->getInstSizeInBytes(MI);
    }
  bool SavesHigh = Saved.find_first_in(ARM::R8, ARM::R12) >= 0;
  if (Bytes > 1800 || SavesHigh)
    Saved.set(ARM::LR);
  Type *Result = MF.getFunction().getReturnType();
  bool LeavesNoSpare = MFI.hasTailCall() || Result->isAggregateType();
  if (SavesHigh || (Saved[ARM::LR] && LeavesNoSpare) ||
      MFI.estimateStackSize(MF) > 1500 ||
      !ST.getFrameLowering()->hasReservedCallFrame(MF) ||
      ARMFrameLowering::isRealigned(MF))
    Saved.set(ARMFrameLowering::getWorkRegister(MF));
}

void ARMFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                            BitVector &Saved,
                                            RegScavenger *Scavenger) const {
  CPUFrameLowering::determineCalleeSaves(MF, Saved, Scavenger);
  if (MF.getFunction().hasFnAttribute(Attribute::Naked))
    return;
  if (hasFP(MF))
    Saved.set(getFramePointer(MF)).set(ARM::LR);
  if (hasBasePointer(MF))
    Saved.set(getBasePointer(MF));
  const Function &F = MF.getFunction();
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  bool IsThumb1 = ST.isThumb1();
  if (F.hasFnAttribute(Profiled))
    Saved.set(ARM::LR);
  if (F.hasFnAttribute(ARM::HandlesSwiftErrors))
    Saved[ARM::R8] = !F.getAttributes().hasAttrSomewhere(Attribute::Nest);
  if (IsThumb1)
    addThumb1Saves(MF, Saved);
  if (ST.isMClass() && maySign(F))
    Saved[ARM::R12] =
        Saved[ARM::LR] ||
        F.getFnAttribute("sign-return-address").getValueAsString() == "all";

  for (unsigned Reg = ARM::D15; Reg != ARM::D8; --Reg)
    if (Saved[Reg])
      Saved.set(Reg - 1);
  // An even count keeps the stack aligned for free.
  constexpr MCPhysReg Core[] = {ARM::LR, ARM::R4, ARM::R5,  ARM::R6, ARM::R7,
                                ARM::R8, ARM::R9, ARM::R10, ARM::R11};
  auto IsSaved = [&](MCPhysReg Reg) { return Saved.test(Reg); };
  // The pop can then return.
  if (any_of(Core, IsSaved) && !maySign(F) &&
      MF.getTarget().getOptLevel() != CodeGenOptLevel::None)
    Saved.set(ARM::LR);
  const MCPhysReg *Spare = find_if(Core, [&](MCPhysReg Reg) {
    return !IsSaved(Reg) && !MF.getRegInfo().isReserved(Reg);
  });
  bool StaysNarrow =
      IsThumb1 || (ST.isThumb() && F.hasOptSize() && !Saved[ARM::R8]);
  if ((count_if(Core, IsSaved) + Saved[ARM::R12]) % 2 &&
      Spare != std::end(Core) &&
      (*Spare == ARM::LR ? !Saved[ARM::R12]
                         : !StaysNarrow || ARM::isLow(*Spare)))
    Saved.set(*Spare);
  if (IsThumb1)
    return;

  // The shortest reach of any address mode, less the largest save area.
  constexpr uint64_t Reach = 255 - 120;
  MachineFrameInfo &MFI = MF.getFrameInfo();
  int64_t Arguments = 0;
  for (int Index = MFI.getObjectIndexBegin(); Index < 0; ++Index)
    Arguments = std::max(Arguments,
                         MFI.getObjectOffset(Index) + MFI.getObjectSize(Index));
  auto NeedsRegister = [&](const MachineBasicBlock &MBB) {
    return any_of(MBB, [&](const MachineInstr &MI) {
      return hasAwkwardAddress(MI, MFI);
    });
  };
  if (MFI.estimateStackSize(MF) + Arguments > Reach ||
      (MFI.hasStackObjects() && any_of(MF, NeedsRegister)))
    Scavenger->addScavengingFrameIndex(
        MFI.CreateStackObject(4, Align(4), /*isSpillSlot=*/true));
}

bool ARMFrameLowering::assignCalleeSavedSpillSlots(
    MachineFunction &MF, const TargetRegisterInfo *,
    std::vector<CalleeSavedInfo> &Saves) const {
  MachineFrameInfo &MFI = MF.getFrameInfo();
  ARMSaveAreas Areas(MF);
  int64_t Offset = -Areas.Home;
  if (Areas.IsHandler)
    MFI.CreateFixedSpillStackObject(Areas.Home, Offset);
  auto Rank = [&](MCRegister Reg) {
    return std::pair(isHigh(Reg, MF), Reg == ARM::LR ? INT_MIN : -int(Reg));
  };
  auto Last = find_if(Saves, [](const CalleeSavedInfo &Save) {
    return ARM::DPRRegClass.contains(Save.getReg());
  });
  if (hasFP(MF))
    std::sort(Saves.begin(), Last,
              [&](const CalleeSavedInfo &L, const CalleeSavedInfo &R) {
                return Rank(L.getReg()) < Rank(R.getReg());
              });
  for (CalleeSavedInfo &Save : Saves) {
    int Size = ARM::DPRRegClass.contains(Save.getReg()) ? 8 : 4;
    Offset -= Size;
    Save.setFrameIdx(MFI.CreateFixedSpillStackObject(Size, Offset));
    // A return may pop it straight into pc.
    Save.setRestored(Save.getReg() != ARM::LR);
  }
  return true;
}

// What is small lies nearest the stack pointer, where offsets are short.
void ARMFrameLowering::orderFrameObjects(const MachineFunction &MF,
                                         SmallVectorImpl<int> &Objects) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  if (MF.getSubtarget<ARMSubtarget>().isThumb1())
    sort(Objects, [&](int L, int R) {
      return std::pair(MFI.getObjectSize(R), L) <
             std::pair(MFI.getObjectSize(L), R);
    });
}

void ARMFrameLowering::moveStackPointer(MachineInstr &Before,
                                        int64_t Bytes) const {
  ARMBuilder(Before).addImmediate(ARM::SP, ARM::SP, Bytes);
}
