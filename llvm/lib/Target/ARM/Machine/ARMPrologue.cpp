// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes prologues and epilogues, for the frame that ARMFrameLowering.h draws.

#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

class FrameWriter : ARMBuilder {
public:
  FrameWriter(MachineBasicBlock &MBB, MachineBasicBlock::iterator Before,
              const DebugLoc &Loc)
      : ARMBuilder(MBB, Before, Loc), ST(getSubtarget<ARMSubtarget>()),
        Areas(MF),
        Locals(int64_t(MF.getFrameInfo().getStackSize()) - Areas.total()),
        // With a frame pointer, lr is saved.
        Work(isThumb1() ? ARMFrameLowering::getWorkRegister(MF)
                        : MCRegister(isThumb() ? ARM::LR : ARM::SP)) {}

  void writePrologue();
  /// \p Return is null where the function goes on without its frame.
  void writeEpilogue(MachineInstr *Return);

private:
  MachineInstrBuilder transfer(unsigned Opcode, ArrayRef<MCRegister> Regs,
                               unsigned Flags);
  SmallVector<MCRegister, 4> findPadding(const MachineInstr *Return) const;
  void moveStack(int64_t Bytes);
  void push(ArrayRef<MCRegister> Regs, ArrayRef<MCRegister> Padding = {});
  void realign();
  void saveInterrupted();
  void leaveHandler();
  void popInThumb1(ArrayRef<MCRegister> Regs);
  void leave(MachineInstr &Return);

  const ARMSubtarget &ST;
  ARMSaveAreas Areas;
  int64_t Locals;
  /// Thumb can only add to sp or copy to it, so any other change is made here.
  MCRegister Work;
};

} // namespace

MachineInstrBuilder FrameWriter::transfer(unsigned Opcode,
                                          ArrayRef<MCRegister> Regs,
                                          unsigned Flags) {
  MachineInstrBuilder MIB = emitRaw(Opcode).addImm(ARM::AL).addReg(0);
  for (MCRegister Reg : Regs)
    MIB.addReg(Reg, Flags);
  return MIB;
}

/// The registers that can join a list to make room for the locals, or to drop
/// them before \p Return. That is slower than a sum, but shorter.
SmallVector<MCRegister, 4>
FrameWriter::findPadding(const MachineInstr *Return) const {
  SmallVector<MCRegister, 4> Padding;
  if (!MF.getFunction().hasOptSize() || Areas.Core.empty() ||
      Areas.total() != Areas.afterPush() || Areas.IsHandler ||
      (isThumb1() && Areas.Core.size() > 1 &&
       !ARM::isLow(Areas.Core.end()[-2])))
    return {};
  for (MCRegister Reg : {ARM::R0, ARM::R1, ARM::R2, ARM::R3})
    if (!Return || !Return->readsRegister(Reg, &TRI))
      Padding.push_back(Reg);
  Padding.truncate(Locals / 4 <= int64_t(Padding.size()) ? Locals / 4 : 0);
  return Padding;
}

void FrameWriter::moveStack(int64_t Bytes) {
  if (!isThumb1() || std::abs(Bytes) <= 1524 || !Areas.saves(Work))
    return addImmediate(ARM::SP, ARM::SP, Bytes);
  moveImmediate(Work, int32_t(Bytes));
  emit(ARM::ADDrr).use(ARM::SP).use(Work).def(ARM::SP);
  if (Bytes < 0)
    emit(ARM::UNWIND_PAD).imm(-Bytes).insert();
}

// Thumb-1 pushes a high register by way of lr. The push names it too, for the
// unwind tables.
void FrameWriter::push(ArrayRef<MCRegister> Regs,
                       ArrayRef<MCRegister> Padding) {
  auto IsAwkward = [](MCRegister Reg) {
    return Reg != ARM::LR && !ARM::isLow(Reg);
  };
  if (isThumb1() && any_of(Regs, IsAwkward))
    for (; !Regs.empty() && !ARM::isLow(Regs.back()); Regs = Regs.drop_back()) {
      addImmediate(ARM::LR, Regs.back(), 0);
      transfer(ARM::PUSH, {ARM::LR}, 0).addReg(Regs.back(), RegState::Implicit);
    }
  if (Regs.empty())
    return;
  MachineInstrBuilder Push = transfer(ARM::PUSH, Padding, RegState::Undef);
  for (MCRegister Reg : Regs)
    Push.addReg(Reg);
}

void FrameWriter::realign() {
  uint32_t Mask =
      std::max(MF.getFrameInfo().getMaxAlign(), Align(8)).value() - 1;
  addImmediate(Work, ARM::SP, 0);
  if (isThumb1())
    for (unsigned Shift : {ARM::LSRi, ARM::LSLi})
      emit(Shift).use(Work).imm(popcount(Mask)).setFlags().def(Work);
  else
    for (uint32_t Byte = 0xff; Mask & Byte; Byte <<= 8)
      emit(ARM::BICri).use(Work).imm(Mask & Byte).def(Work);
  addImmediate(ARM::SP, Work, 0);
  if (ARMFrameLowering::hasBasePointer(MF))
    addImmediate(ARMFrameLowering::getBasePointer(MF), ARM::SP, 0);
}

/// FPSCR's number among the unit's system registers.
static constexpr int64_t StatusRegister = 1;

void FrameWriter::saveInterrupted() {
  transfer(ARM::PUSH, ARMSaveAreas::HandlerSaves, RegState::Undef);
  if (Areas.Scratch.empty())
    return;
  emit(ARM::VMRS).imm(StatusRegister).def(ARM::R0);
  transfer(ARM::PUSH, {ARM::R0, ARM::R1}, RegState::Undef);
  for (ArrayRef<MCRegister> Run : Areas.Scratch)
    transfer(ARM::VPUSH, Run, RegState::Undef);
}

void FrameWriter::writePrologue() {
  const Function &F = MF.getFunction();
  setInstrFlags(MachineInstr::FrameSetup);
  // Only debuggers read this. Exceptions use other tables.
  isel::FrameDescriber Debug(MF, *this,
                             MF.getMMI().hasDebugInfo() ||
                                 MF.getTarget().Options.ForceDwarfFrameSection);
  auto Describe = [&](SmallVector<MCRegister, 9> Regs, int64_t Size,
                      int64_t Depth) {
    std::replace(Regs.begin(), Regs.end(), MCRegister(ARM::R12),
                 MCRegister(ARM::RA_AUTH_CODE));
    Debug.saved(Regs, Size, Depth);
  };

  if (Areas.saves(ARM::R12))
    emit(ARMFrameLowering::marksTargets(F) ? ARM::PACBTI : ARM::PAC).insert();
  if (Areas.Home) {
    Areas.IsHandler ? saveInterrupted() : moveStack(-Areas.Home);
    Debug.stackMoved(Areas.Home);
  }
  SmallVector<MCRegister, 4> Padding = findPadding(nullptr);
  int64_t Padded = 4 * int64_t(Padding.size());
  if (!Areas.Core.empty()) {
    push(Areas.Core, Padding);
    Debug.stackMoved(Areas.afterPush() + Padded);
    Describe(Areas.Core, 4, Areas.afterPush());
  }
  if (ST.getFrameLowering()->hasFP(MF)) {
    MCRegister Frame = ARMFrameLowering::getFramePointer(MF);
    addImmediate(Frame, ARM::SP,
                 Areas.afterPush() + Padded - Areas.frameDepth());
    Debug.framePointerSet(Frame, Areas.frameDepth());
  }
  if (!Areas.High.empty()) {
    push(Areas.High);
    Describe(Areas.High, 4, Areas.afterHigh());
  }
  if (!Areas.Doubles.empty()) {
    transfer(ARM::VPUSH, Areas.Doubles, 0);
    Debug.stackMoved(Areas.total());
    Describe(Areas.Doubles, 8, Areas.total());
  }
  if (Locals != Padded) {
    moveStack(-Locals);
    Debug.stackMoved(Areas.total() + Locals);
  }
  if (F.hasFnAttribute(ARMFrameLowering::Profiled))
    emit(ARM::MCOUNT).insert();
  if (ARMFrameLowering::isRealigned(MF))
    realign();
}

void FrameWriter::leaveHandler() {
  for (ArrayRef<MCRegister> Run : reverse(Areas.Scratch))
    transfer(ARM::VPOP, Run, RegState::Define);
  if (!Areas.Scratch.empty()) {
    transfer(ARM::POP, {ARM::R0, ARM::R1}, RegState::Define);
    emit(ARM::VMSR).use(ARM::R0).imm(StatusRegister).insert();
  }
  transfer(ARM::POP, ARMSaveAreas::HandlerSaves, RegState::Define);
  // These two exceptions leave lr at the instruction to go on with.
  StringRef Kind =
      MF.getFunction().getFnAttribute("interrupt").getValueAsString();
  emit(ARM::INTERRUPT_RET)
      .imm(Kind == "SWI" || Kind == "UNDEF" ? 0 : 4)
      .insert();
}

/// \p Regs are in the order of their slots. The high ones are loaded first,
/// while the register that they pass through has yet to be restored.
void FrameWriter::popInThumb1(ArrayRef<MCRegister> Regs) {
  for (auto [Slot, Reg] : enumerate(Regs))
    if (!ARM::isLow(Reg) && Reg != ARM::PC)
      move(Reg, emit(ARM::LDRi).use(ARM::SP).imm(4 * int64_t(Slot)).def(Work));
  while (!Regs.empty()) {
    auto IsPopped = [](MCRegister Reg) {
      return ARM::isLow(Reg) || Reg == ARM::PC;
    };
    size_t Count = 1;
    while (Count != Regs.size() && IsPopped(Regs[Count]) == IsPopped(Regs[0]) &&
           (Regs[Count] == ARM::PC || !IsPopped(Regs[0]) ||
            Regs[Count] > Regs[Count - 1]))
      ++Count;
    if (IsPopped(Regs[0]))
      transfer(Regs[Count - 1] == ARM::PC ? ARM::POP_RET : ARM::POP,
               Regs.take_front(Count), RegState::Define);
    else
      moveStack(4 * int64_t(Count));
    Regs = Regs.drop_front(Count);
  }
}

/// Pops the core registers, and returns.
void FrameWriter::leave(MachineInstr &Return) {
  auto ReplaceReturn = [&] {
    MachineInstrBuilder(MF, Return.getPrevNode()).copyImplicitOps(Return);
    Return.eraseFromParent();
  };
  bool IsEntry = MF.getFunction().hasFnAttribute("cmse_nonsecure_entry");
  bool IsPlain = Return.getOpcode() == ARM::BX_RET && !IsEntry &&
                 !Areas.IsHandler && !Areas.saves(ARM::R12);
  bool SavesLink = Areas.saves(ARM::LR);
  // On ARMv4T, only bx changes the instruction set.
  bool PopsPC =
      SavesLink && IsPlain && !Areas.Home &&
      (ST.hasFeature(ARM::FeatureV5T) || !ST.hasFeature(ARM::FeatureV4T));
  bool UsesR3 = isThumb1() && SavesLink && !PopsPC && !Return.isCall() &&
                !Return.readsRegister(ARM::R3, &TRI);
  if (PopsPC || UsesR3)
    Areas.Core.back() = PopsPC ? ARM::PC : ARM::R3;
  if (isThumb1()) {
    Areas.High.append(Areas.Core);
    popInThumb1(Areas.High);
  } else {
    if (!Areas.High.empty())
      transfer(ARM::POP, Areas.High, RegState::Define);
    if (!Areas.Core.empty())
      transfer(PopsPC ? ARM::POP_RET : ARM::POP, Areas.Core, RegState::Define);
  }
  if (PopsPC)
    return ReplaceReturn();
  if (Areas.IsHandler) {
    leaveHandler();
    return Return.eraseFromParent();
  }
  moveStack(Areas.Home);
  if (UsesR3 && IsPlain) {
    emit(ARM::TAIL_BX).use(ARM::R3).insert();
    return ReplaceReturn();
  }
  if (UsesR3)
    move(ARM::LR, ARM::R3);
  if (Areas.saves(ARM::R12) && !isThumb1())
    emit(ARM::AUT).insert();
  if (SavesLink)
    MachineInstrBuilder(MF, Return).addReg(ARM::LR, RegState::Implicit);
  if (IsEntry) {
    emit(ARM::SECURE_RET).insert();
    ReplaceReturn();
  }
}

void FrameWriter::writeEpilogue(MachineInstr *Return) {
  setInstrFlags(MachineInstr::FrameDestroy);
  if (!ST.getFrameLowering()->hasReservedCallFrame(MF) ||
      ARMFrameLowering::isRealigned(MF)) {
    addImmediate(Work, ARMFrameLowering::getFramePointer(MF),
                 Areas.frameDepth() - Areas.total());
    addImmediate(ARM::SP, Work, 0);
  } else if (SmallVector<MCRegister, 4> Padding = findPadding(Return);
             Return && !Padding.empty()) {
    Areas.Core.insert(Areas.Core.begin(), Padding.begin(), Padding.end());
  } else {
    moveStack(Locals);
  }
  if (!Areas.Doubles.empty())
    transfer(ARM::VPOP, Areas.Doubles, RegState::Define);
  if (Return)
    return leave(*Return);
  for (ArrayRef<MCRegister> Regs : {ArrayRef(Areas.High), ArrayRef(Areas.Core)})
    if (!Regs.empty())
      transfer(ARM::POP, Regs, RegState::Define);
  moveStack(Areas.Home);
}

// The frames that are left out here need a register, or work at the function's
// very ends.
bool ARMFrameLowering::enableShrinkWrapping(const MachineFunction &MF) const {
  const Function &F = MF.getFunction();
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  return !ST.isThumb1() && !F.hasOptSize() && !isHandler(F, ST) &&
         !maySign(F) && !needsFP(MF) &&
         !F.hasFnAttribute("cmse_nonsecure_entry") &&
         !F.hasFnAttribute(Profiled) &&
         !F.hasFnAttribute(ARM::HandlesSwiftErrors) &&
         !MF.exposesReturnsTwice();
}

void ARMFrameLowering::emitPrologue(MachineFunction &MF,
                                    MachineBasicBlock &MBB) const {
  // Since it counts as saved, nothing else tells that lr is live on the paths
  // without a frame.
  if (const MachineBasicBlock *Restore = MF.getFrameInfo().getRestorePoint();
      Restore && ARMSaveAreas(MF).saves(ARM::LR))
    for (MachineBasicBlock &Block : MF)
      if (Block.isReturnBlock() && &Block != Restore)
        MachineInstrBuilder(MF, Block.back())
            .addReg(ARM::LR, RegState::Implicit);
  FrameWriter(MBB, MBB.begin(), DebugLoc()).writePrologue();
}

void ARMFrameLowering::emitEpilogue(MachineFunction &,
                                    MachineBasicBlock &MBB) const {
  MachineBasicBlock::iterator End = MBB.getFirstTerminator();
  FrameWriter(MBB, End, MBB.findDebugLoc(End))
      .writeEpilogue(MBB.isReturnBlock() ? &*End : nullptr);
}
