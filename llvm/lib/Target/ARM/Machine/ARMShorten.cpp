// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives Thumb-2 instructions a narrow form where there is one that does the
// same. Most of those set the flags, so they serve only where nothing reads
// them.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::ARM;

namespace {

/// Walks a block backwards.
class Shortener {
public:
  Shortener(MachineBasicBlock &MBB, bool IsOptimizing)
      : MBB(MBB),
        TII(*MBB.getParent()->getSubtarget<ARMSubtarget>().getInstrInfo()),
        IsOptimizing(IsOptimizing) {}
  void run();

private:
  Register findDeadRegister() const;
  MachineInstr *shortenTest(MachineInstr &Test) const;
  MachineInstr *findReplacement(MachineInstr &MI) const;
  void setFlagsIfShorter(MachineInstr &MI) const;

  MachineBasicBlock &MBB;
  const ARMInstrInfo &TII;
  bool IsOptimizing;
  /// These two tell of the place after the instruction in hand.
  LiveRegUnits Live;
  bool FlagsAreLive = false;
};

} // namespace

/// Moves a comparison down to its first reader, which frees the flags for what
/// lay between.
static void sinkComparison(MachineInstr &Compare) {
  MachineBasicBlock &MBB = *Compare.getParent();
  const TargetRegisterInfo *TRI =
      MBB.getParent()->getSubtarget().getRegisterInfo();
  MachineBasicBlock::iterator Place = std::next(Compare.getIterator());
  for (unsigned Left = 8; Left && Place != MBB.end();
       Left -= !Place++->isDebugInstr())
    if (Place->isCall() || Place->isTerminator() ||
        Place->hasUnmodeledSideEffects() ||
        Place->readsRegister(CPSR, nullptr) ||
        Place->definesRegister(CPSR, nullptr) ||
        any_of(Compare.all_uses(), [&](const MachineOperand &Op) {
          return Op.getReg() && (Place->modifiesRegister(Op.getReg(), TRI) ||
                                 Place->killsRegister(Op.getReg(), TRI));
        }))
      break;
  MBB.splice(Place, &MBB, Compare);
}

Register Shortener::findDeadRegister() const {
  for (MCPhysReg Reg : LowGPRRegClass)
    if (Live.available(Reg) && !MBB.getParent()->getRegInfo().isReserved(Reg))
      return Reg;
  return {};
}

/// A shift leaves only the bits at one end, or brings a single one to the sign.
MachineInstr *Shortener::shortenTest(MachineInstr &Test) const {
  auto Mask = uint32_t(Test.getOperand(1).getImm());
  bool IsLowEnd = isMask_32(Mask), IsHighEnd = isMask_32(~Mask);
  Register Dead = findDeadRegister();
  SmallVector<MachineOperand *, 4> Conditions;
  if (!Dead || !isLow(Test.getOperand(0).getReg()) || !Mask || !~Mask ||
      !(IsLowEnd || IsHighEnd || isPowerOf2_32(Mask)) ||
      !findConditions(Test, Conditions) ||
      any_of(Conditions,
             [](const MachineOperand *Code) { return Code->getImm() > NE; }))
    return nullptr;
  if (!IsLowEnd && !IsHighEnd)
    for (MachineOperand *Code : Conditions)
      Code->setImm(Code->getImm() == EQ ? PL : MI);
  return ARMBuilder(Test)
      .emit(IsHighEnd ? LSRi : LSLi)
      .add(Test.getOperand(0))
      .imm(IsHighEnd ? countr_zero(Mask) : countl_zero(Mask))
      .setFlags()
      .insert(Dead);
}

/// Inserts another instruction for the work of the wide \p MI, if a narrow one
/// does it.
MachineInstr *Shortener::findReplacement(MachineInstr &MI) const {
  auto Op = [&](unsigned Index) -> MachineOperand & {
    return MI.getOperand(Index);
  };
  auto AreLow = [&](unsigned Count) {
    return all_of(seq(Count),
                  [&](unsigned Index) { return isLow(Op(Index).getReg()); });
  };
  if (TII.isPredicated(MI))
    return nullptr;
  switch (MI.getOpcode()) {
  case TSTri:
    return shortenTest(MI);
  case CMNri:
    if (Register Dead = findDeadRegister();
        Dead && AreLow(1) && isUInt<3>(Op(1).getImm()))
      return ARMBuilder(MI).emit(ADDri).add(Op(0)).add(Op(1)).setFlags().insert(
          Dead);
    return nullptr;
  case ANDri:
    if (Op(2).getImm() != 0xff || !AreLow(2) ||
        MI.definesRegister(CPSR, nullptr))
      return nullptr;
    return ARMBuilder(MI).emit(UXTB).add(Op(1)).insert(Op(0).getReg());
  case MUL:
    // On the larger cores, what sets the flags holds up all that follows.
    for (unsigned Same : {1, 2})
      if (!FlagsAreLive && AreLow(3) && Op(Same).getReg() == Op(0).getReg() &&
          MBB.getParent()->getFunction().hasOptSize())
        return ARMBuilder(MI)
            .emit(MULS)
            .add(Op(3 - Same))
            .add(Op(Same))
            .insert(Op(0).getReg());
    return nullptr;
  default:
    return nullptr;
  }
}

void Shortener::setFlagsIfShorter(MachineInstr &MI) const {
  if (!MI.hasOptionalDef())
    return;
  // Most narrow forms overwrite their first source.
  if (MI.isCommutable() &&
      MI.getOperand(2).getReg() == MI.getOperand(0).getReg()) {
    MI.getOperand(2).setReg(MI.getOperand(1).getReg());
    MI.getOperand(1).setReg(MI.getOperand(0).getReg());
    bool IsUndef = MI.getOperand(1).isUndef();
    MI.getOperand(1).setIsUndef(MI.getOperand(2).isUndef());
    MI.getOperand(2).setIsUndef(IsUndef);
    MI.clearKillInfo();
  }
  MachineOperand &Flags = MI.getOperand(MI.getDesc().getNumOperands() - 1);
  if (FlagsAreLive || Flags.getReg() || TII.isPredicated(MI) ||
      TII.getEncodedSize(MI) == 2)
    return;
  Flags.setReg(CPSR);
  if (TII.getEncodedSize(MI) != 2)
    return Flags.setReg(NoRegister);
  Flags.setIsDef();
  Flags.setIsDead();
}

void Shortener::run() {
  FlagsAreLive = leavesFlagsLive(MBB);
  if (IsOptimizing) {
    for (MachineInstr &MI : make_early_inc_range(reverse(MBB)))
      if (MI.isCompare() && !TII.isPredicated(MI))
        sinkComparison(MI);
    Live.init(*MBB.getParent()->getSubtarget().getRegisterInfo());
    Live.addLiveOuts(MBB);
  }
  for (auto It = MBB.end(); It != MBB.begin();) {
    if ((--It)->isDebugInstr())
      continue;
    if (MachineInstr *Shorter = IsOptimizing ? findReplacement(*It) : nullptr)
      std::exchange(It, Shorter)->eraseFromParent();
    setFlagsIfShorter(*It);
    FlagsAreLive = It->readsRegister(CPSR, nullptr) ||
                   (FlagsAreLive && !It->definesRegister(CPSR, nullptr));
    if (IsOptimizing)
      stepBack(Live, *It);
  }
}

void ARM::shorten(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (!ST.isThumb() || ST.isThumb1())
    return;
  for (MachineBasicBlock &MBB : MF)
    Shortener(MBB, MF.getTarget().getOptLevel() != CodeGenOptLevel::None).run();
}
