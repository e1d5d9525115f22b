// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives registers their classes, and hands each instruction to the target.

#include "llvm/CodeGen/ISelCommon/Select/InstructionSelectorBase.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::isel;

namespace {

struct GenericIntrinsic final : IntrinsicUse {
  explicit GenericIntrinsic(const GIntrinsic &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()) {
    ID = MI.getIntrinsicID();
  }
  const MachineOperand &getArgument(unsigned Index) const {
    return MI.getOperand(MI.getNumExplicitDefs() + 1 + Index);
  }
  MVT getType(int Which) const override {
    if (Which == Memory)
      return getMVTForLLT(MI.memoperands()[0]->getMemoryType());
    MVT VT = getMVTForLLT(MRI.getType(
        (Which == Result ? MI.getOperand(0) : getArgument(Which)).getReg()));
    if (!HasFloats || VT.getScalarSizeInBits() < 16)
      return VT;
    MVT Float = MVT::getFloatingPointVT(VT.getScalarSizeInBits());
    return VT.isVector() ? MVT::getVectorVT(Float, VT.getVectorNumElements())
                         : Float;
  }
  std::optional<int64_t> getConstant(unsigned Index) const override {
    const MachineOperand &Op = getArgument(Index);
    if (Op.isImm())
      return Op.getImm();
    return findSplat(findBits(Op.getReg(), MRI),
                     MRI.getType(Op.getReg()).getScalarSizeInBits());
  }

  const GIntrinsic &MI;
  const MachineRegisterInfo &MRI;
  bool HasFloats = false;
};

} // namespace

InstructionSelectorBase::InstructionSelectorBase(const TargetSubtargetInfo &ST)
    : TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
      RBI(static_cast<const RegisterBankTable &>(*ST.getRegBankInfo())) {}

void InstructionSelectorBase::setupMF(MachineFunction &MF, GISelKnownBits *KB,
                                      CodeGenCoverage *Coverage,
                                      ProfileSummaryInfo *PSI,
                                      BlockFrequencyInfo *BFI) {
  InstructionSelector::setupMF(MF, KB, Coverage, PSI, BFI);
  MRI = &MF.getRegInfo();
  Builder = &createBuilder();
  // Upstream removes such a hint after its users, which may have retyped it.
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : make_early_inc_range(Block))
      if (MI.getOpcode() == TargetOpcode::G_ASSERT_ALIGN) {
        auto [Hinted, Plain] = MI.getFirst2Regs();
        MI.eraseFromParent();
        MRI->replaceRegWith(Hinted, Plain);
      }
}

void InstructionSelectorBase::constrain(Register Reg) {
  if (Reg.isVirtual() && !MRI->getRegClassOrNull(Reg))
    MRI->setRegClass(Reg, RBI.getClass(Reg, *MRI));
}

void InstructionSelectorBase::constrainOperands(MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands()) {
    if (!Op.isReg() || !Op.getReg().isVirtual())
      continue;
    constrain(Op.getReg());
    if (LLT Ty = MRI->getType(Op.getReg()); Ty.isPointer())
      MRI->setType(Op.getReg(), LLT::scalar(Ty.getSizeInBits()));
  }
}

bool InstructionSelectorBase::becomeCopyLike(MachineInstr &MI,
                                             unsigned Opcode) {
  MI.setDesc(TII.get(Opcode));
  constrain(reg(MI, 0));
  return true;
}

bool InstructionSelectorBase::define(const MachineInstr &MI, Register Value,
                                     unsigned Index) {
  constrain(Builder->copy(reg(MI, Index), Value));
  return true;
}

bool InstructionSelectorBase::finish(MachineInstr &MI, bool IsReplaced) {
  assert((MI.isPreISelOpcode() || MI.isCopy()) && "it is selected already");
  if (!IsReplaced)
    return selectImpl(MI, *CoverageInfo);
  MI.eraseFromParent();
  return true;
}

APInt InstructionSelectorBase::getBits(const MachineInstr &Constant) {
  const MachineOperand &Op = Constant.getOperand(1);
  return Op.isCImm() ? Op.getCImm()->getValue()
                     : Op.getFPImm()->getValue().bitcastToAPInt();
}

// Types here do not tell floats from integers. Where an intrinsic has rows for
// both, the IR has given the call on floats a fast-math flag.
bool InstructionSelectorBase::selectFromTable(const GIntrinsic &MI) {
  const IntrinsicTable &Table = CommonTargetLowering::get(*MF).getIntrinsics();
  GenericIntrinsic Use(MI);
  const IntrinsicRow *Row = nullptr;
  for (bool Guess : {true, false}) {
    Use.HasFloats = MI.getFlag(MachineInstr::FmArcp) == Guess;
    Row = Row ? Row : Table.find(Use);
  }
  if (!Row)
    return false;
  Use.HasFloats = false;
  unsigned Count = 0;
  for (const MachineOperand &Result : MI.defs())
    Count += countParts(Result.getReg());
  SmallVector<Register, 4> Made =
      emitIntrinsic(*Builder, *Row, Use, Count, [&](unsigned Index) {
        Register Reg = Use.getArgument(Index).getReg();
        constrain(Reg);
        return getParts(Reg);
      });
  ArrayRef<Register> Rest = Made;
  for (auto [Index, Result] : enumerate(MI.defs())) {
    unsigned Own = countParts(Result.getReg());
    defineParts(MI, Rest.take_front(Own), Index);
    Rest = Rest.drop_front(Own);
  }
  return true;
}

bool InstructionSelectorBase::select(MachineInstr &MI) {
  if (!MI.isPreISelOpcode() && !MI.isCopy()) {
    for (const MachineOperand &Result : MI.defs())
      constrain(Result.getReg());
    return true;
  }
  Builder->setInsertPoint(MI);
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI);
      Call && selectFromTable(*Call))
    return finish(MI, /*IsReplaced=*/true);
  return selectGeneric(MI);
}
