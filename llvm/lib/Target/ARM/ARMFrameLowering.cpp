// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lays out frames and writes prologues and epilogues.

#include "ARMFrameLowering.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterScavenging.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

/// The areas above the locals, once their slots have been assigned.
struct SaveAreas {
  explicit SaveAreas(const MachineFunction &MF);

  int64_t afterPush() const { return Home + 4 * int64_t(Core.size()); }
  int64_t afterHigh() const { return afterPush() + 4 * int64_t(High.size()); }
  int64_t total() const { return afterHigh() + 8 * int64_t(Doubles.size()); }
  /// How far the frame pointer is below the stack pointer on entry.
  int64_t frameDepth() const { return Home + 8; }

  bool IsHandler;
  int64_t Home = 0;
  /// In ascending order.
  SmallVector<MCRegister, 9> Core, High, Doubles;
  /// The runs of doubles that a handler saves in its home area, after FPSCR.
  SmallVector<SmallVector<MCRegister, 16>, 2> Scratch;
};

} // namespace

static constexpr MCRegister HandlerSaves[] = {ARM::R0, ARM::R1,  ARM::R2,
                                              ARM::R3, ARM::R12, ARM::LR};

bool ARMFrameLowering::isHandler(const Function &F, const ARMSubtarget &ST) {
  return F.hasFnAttribute("interrupt") && !ST.isMClass() &&
         !F.hasFnAttribute(Attribute::Naked);
}

SmallVector<MCPhysReg, 12>
ARMFrameLowering::listPointers(const MachineFunction &MF, bool IsBase) const {
  using namespace ARM;
  // The pairs that inline assembly is given come last.
  MCPhysReg Usual = MF.getSubtarget<ARMSubtarget>().getFramePointer();
  return {IsBase ? MCPhysReg(R6) : Usual, R11, R7, R10, R6, R8, R5, R4};
}

/// Whether \p Reg would come between the two words of the frame record.
static bool isHigh(MCRegister Reg, const MachineFunction &MF) {
  return Reg > ARMFrameLowering::getFramePointer(MF) && Reg <= ARM::R11 &&
         MF.getSubtarget().getFrameLowering()->hasFP(MF);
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

SaveAreas::SaveAreas(const MachineFunction &MF)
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
  if (!IsFixed && FromStack < 256 && hasReservedCallFrame(MF))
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
/// frame is. NEON's accesses have no offset at all, and VFP's count in words.
static bool hasAwkwardAddress(const MachineInstr &MI,
                              const MachineFrameInfo &MFI) {
  const MachineOperand *Slot =
      find_if(MI.operands(), std::mem_fn(&MachineOperand::isFI));
  if (Slot == MI.operands_end() || !MI.mayLoadOrStore())
    return false;
  int64_t Offset = Slot[1].getImm();
  return ARM::isNEON(MI.getDesc()) || Offset < 0 ||
         Offset > MFI.getObjectSize(Slot->getIndex()) ||
         (ARM::getAddrMode(MI.getDesc()) == ARM::AddrMode::VFP &&
          commonAlignment(MFI.getObjectAlign(Slot->getIndex()), Offset) < 4);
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

  for (unsigned Reg = ARM::D15; Reg != ARM::D8; --Reg)
    if (Saved[Reg])
      Saved.set(Reg - 1);
  // An even count keeps the stack aligned for free.
  constexpr MCPhysReg Core[] = {ARM::LR, ARM::R4, ARM::R5,  ARM::R6, ARM::R7,
                                ARM::R8, ARM::R9, ARM::R10, ARM::R11};
  auto IsSaved = [&](MCPhysReg Reg) { return Saved.test(Reg); };
  const MCPhysReg *Spare = find_if(Core, [&](MCPhysReg Reg) {
    return !IsSaved(Reg) && !MF.getRegInfo().isReserved(Reg);
  });
  if (count_if(Core, IsSaved) % 2 && Spare != std::end(Core))
    Saved.set(*Spare);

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
  SaveAreas Areas(MF);
  int64_t Offset = -Areas.Home;
  if (Areas.IsHandler)
    MFI.CreateFixedSpillStackObject(Areas.Home, Offset);
  // The high registers come after lr already. They trade places with the rest.
  auto Last = find_if(Saves, [](const CalleeSavedInfo &Save) {
    return ARM::DPRRegClass.contains(Save.getReg());
  });
  if (hasFP(MF) && !Saves.empty())
    std::rotate(Saves.begin() + 1,
                std::find_if(Saves.begin() + 1, Last,
                             [&](const CalleeSavedInfo &Save) {
                               return !isHigh(Save.getReg(), MF);
                             }),
                Last);
  for (CalleeSavedInfo &Save : Saves) {
    int Size = ARM::DPRRegClass.contains(Save.getReg()) ? 8 : 4;
    Offset -= Size;
    Save.setFrameIdx(MFI.CreateFixedSpillStackObject(Size, Offset));
    // A return may pop it straight into pc.
    Save.setRestored(Save.getReg() != ARM::LR);
  }
  return true;
}

static MachineInstrBuilder transfer(ARMBuilder &B, unsigned Opcode,
                                    ArrayRef<MCRegister> Regs, unsigned Flags) {
  MachineInstrBuilder MIB = B.emitRaw(Opcode).addImm(ARM::AL).addReg(0);
  for (MCRegister Reg : Regs)
    MIB.addReg(Reg, Flags);
  return MIB;
}

/// FPSCR's number among the unit's system registers.
static constexpr int64_t StatusRegister = 1;

static void saveInterrupted(ARMBuilder &B, const SaveAreas &Areas) {
  transfer(B, ARM::PUSH, HandlerSaves, RegState::Undef);
  if (Areas.Scratch.empty())
    return;
  B.emit(ARM::VMRS).imm(StatusRegister).def(ARM::R0);
  transfer(B, ARM::PUSH, {ARM::R0, ARM::R1}, RegState::Undef);
  for (ArrayRef<MCRegister> Run : Areas.Scratch)
    transfer(B, ARM::VPUSH, Run, RegState::Undef);
}

static void restoreInterrupted(ARMBuilder &B, const SaveAreas &Areas) {
  for (ArrayRef<MCRegister> Run : reverse(Areas.Scratch))
    transfer(B, ARM::VPOP, Run, RegState::Define);
  if (!Areas.Scratch.empty()) {
    transfer(B, ARM::POP, {ARM::R0, ARM::R1}, RegState::Define);
    B.emit(ARM::VMSR).use(ARM::R0).imm(StatusRegister).insert();
  }
  transfer(B, ARM::POP, HandlerSaves, RegState::Define);
}

void ARMFrameLowering::emitPrologue(MachineFunction &MF,
                                    MachineBasicBlock &MBB) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  SaveAreas Areas(MF);
  auto Size = int64_t(MFI.getStackSize());
  ARMBuilder B(MBB, MBB.begin(), DebugLoc());
  B.setInstrFlags(MachineInstr::FrameSetup);
  // Only debuggers read this. Exceptions use other tables.
  isel::FrameDescriber Debug(MF, B,
                             MF.getMMI().hasDebugInfo() ||
                                 MF.getTarget().Options.ForceDwarfFrameSection);

  if (Areas.Home) {
    if (Areas.IsHandler)
      saveInterrupted(B, Areas);
    else
      B.addImmediate(ARM::SP, ARM::SP, -Areas.Home);
    Debug.stackMoved(Areas.Home);
  }
  if (!Areas.Core.empty()) {
    transfer(B, ARM::PUSH, Areas.Core, 0);
    Debug.stackMoved(Areas.afterPush());
    Debug.saved(Areas.Core, 4, Areas.afterPush());
  }
  if (hasFP(MF)) {
    B.addImmediate(getFramePointer(MF), ARM::SP,
                   Areas.afterPush() - Areas.frameDepth());
    Debug.framePointerSet(getFramePointer(MF), Areas.frameDepth());
  }
  if (!Areas.High.empty()) {
    transfer(B, ARM::PUSH, Areas.High, 0);
    Debug.saved(Areas.High, 4, Areas.afterHigh());
  }
  if (!Areas.Doubles.empty()) {
    transfer(B, ARM::VPUSH, Areas.Doubles, 0);
    Debug.stackMoved(Areas.total());
    Debug.saved(Areas.Doubles, 8, Areas.total());
  }
  if (Size != Areas.total()) {
    B.addImmediate(ARM::SP, ARM::SP, Areas.total() - Size);
    Debug.stackMoved(Size);
  }
  if (!isRealigned(MF))
    return;
  // Thumb can only add to sp or copy to it. With a frame pointer, lr is saved.
  MCRegister Work = B.isThumb() ? ARM::LR : ARM::SP;
  B.addImmediate(Work, ARM::SP, 0);
  for (uint32_t Mask = std::max(MFI.getMaxAlign(), getStackAlign()).value() - 1,
                Byte = 0xff;
       Mask & Byte; Byte <<= 8)
    B.emit(ARM::BICri).use(Work).imm(Mask & Byte).def(Work);
  B.addImmediate(ARM::SP, Work, 0);
  if (hasBasePointer(MF))
    B.addImmediate(getBasePointer(MF), ARM::SP, 0);
}

void ARMFrameLowering::emitEpilogue(MachineFunction &MF,
                                    MachineBasicBlock &MBB) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  SaveAreas Areas(MF);
  MachineInstr &Return = *MBB.getFirstTerminator();
  ARMBuilder B(Return);
  B.setInstrFlags(MachineInstr::FrameDestroy);

  if (!hasReservedCallFrame(MF) || isRealigned(MF)) {
    MCRegister Work = B.isThumb() ? ARM::LR : ARM::SP;
    B.addImmediate(Work, getFramePointer(MF),
                   Areas.frameDepth() - Areas.total());
    B.addImmediate(ARM::SP, Work, 0);
  } else {
    B.addImmediate(ARM::SP, ARM::SP,
                   int64_t(MFI.getStackSize()) - Areas.total());
  }
  if (!Areas.Doubles.empty())
    transfer(B, ARM::VPOP, Areas.Doubles, RegState::Define);
  if (!Areas.High.empty())
    transfer(B, ARM::POP, Areas.High, RegState::Define);

  bool SavesLink = is_contained(Areas.Core, ARM::LR);
  if (SavesLink && Areas.Home == 0 && Return.getOpcode() == ARM::BX_RET) {
    Areas.Core.back() = ARM::PC;
    transfer(B, ARM::POP_RET, Areas.Core, RegState::Define)
        .copyImplicitOps(Return);
    Return.eraseFromParent();
    return;
  }
  if (!Areas.Core.empty())
    transfer(B, ARM::POP, Areas.Core, RegState::Define);
  if (Areas.IsHandler) {
    // These two exceptions leave lr at the instruction to go on with.
    StringRef Kind =
        MF.getFunction().getFnAttribute("interrupt").getValueAsString();
    restoreInterrupted(B, Areas);
    B.emit(ARM::INTERRUPT_RET)
        .imm(Kind == "SWI" || Kind == "UNDEF" ? 0 : 4)
        .insert();
    Return.eraseFromParent();
    return;
  }
  B.addImmediate(ARM::SP, ARM::SP, Areas.Home);
  if (SavesLink)
    MachineInstrBuilder(MF, Return).addReg(ARM::LR, RegState::Implicit);
}

void ARMFrameLowering::moveStackPointer(MachineInstr &Before,
                                        int64_t Bytes) const {
  ARMBuilder(Before).addImmediate(ARM::SP, ARM::SP, Bytes);
}
