// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Tells floats from integers, and maps each operand to its bank.

#include "llvm/CodeGen/ISelCommon/Select/RegisterBankTable.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::isel;
using namespace llvm::TargetOpcode;

bool isel::isFloatOperand(const MachineInstr &MI, unsigned Index) {
  switch (MI.getOpcode()) {
  case G_FCMP:
  case G_FPTOSI:
  case G_FPTOUI:
    return Index != 0;
  case G_SITOFP:
  case G_UITOFP:
    return Index == 0;
  default:
    return isPreISelGenericFloatingPointOpcode(MI.getOpcode());
  }
}

bool isel::isMovedOperand(const MachineInstr &MI, unsigned Index) {
  switch (MI.getOpcode()) {
  case G_LOAD:
  case G_STORE:
  case G_IMPLICIT_DEF:
    return Index == 0;
  case G_SELECT:
    return Index != 1;
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
  case G_SHUFFLE_VECTOR:
    return Index + 1 != MI.getNumOperands();
  case G_BUILD_VECTOR:
  case G_FREEZE:
    return true;
  default:
    return (MI.isCopy() || MI.isPHI()) && MI.getOperand(Index).isReg();
  }
}

bool isel::hasVectorOperand(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return any_of(MI.operands(), [&](const MachineOperand &Op) {
    return Op.isReg() && MRI.getType(Op.getReg()).isVector();
  });
}

static bool isInFloatRegister(Register Reg, const MachineFunction &MF) {
  const TargetLowering &TLI = CommonTargetLowering::get(MF);
  return any_of(ArrayRef<MVT>{MVT::f32, MVT::f64}, [&](MVT VT) {
    if (!TLI.isTypeLegal(VT))
      return false;
    const TargetRegisterClass *Floats = TLI.getRegClassFor(VT);
    if (Reg.isPhysical())
      return Floats->contains(Reg);
    const TargetRegisterClass *Class = MF.getRegInfo().getRegClassOrNull(Reg);
    return Class && Floats->hasSubClassEq(Class);
  });
}

/// Looks a bounded distance through instructions that only move a value.
static bool isNearFloat(Register Reg, const MachineFunction &MF,
                        unsigned Depth) {
  constexpr unsigned MostOperands = 6;
  if (isInFloatRegister(Reg, MF))
    return true;
  if (Reg.isPhysical())
    return false;
  unsigned Seen = 0;
  for (const MachineOperand &Op : MF.getRegInfo().reg_nodbg_operands(Reg)) {
    const MachineInstr &MI = *Op.getParent();
    if (++Seen > MostOperands)
      break;
    if (isFloatOperand(MI, Op.getOperandNo()))
      return true;
    if (Depth == 0 || !isMovedOperand(MI, Op.getOperandNo()))
      continue;
    for (auto [I, Other] : enumerate(MI.operands())) {
      if (I > MostOperands)
        break;
      if (isMovedOperand(MI, I) && Other.getReg() != Reg &&
          isNearFloat(Other.getReg(), MF, Depth - 1))
        return true;
    }
  }
  return false;
}

bool isel::isUsedAsFloat(Register Reg, const MachineFunction &MF) {
  return !MF.getRegInfo().getType(Reg).isPointer() && isNearFloat(Reg, MF, 2);
}

const RegisterBankInfo::InstructionMapping &
RegisterBankTable::getInstrMapping(const MachineInstr &MI) const {
  if (!isPreISelGenericOpcode(MI.getOpcode()) && !MI.isPreISelOpcode())
    if (const InstructionMapping &Mapping = getInstrMappingImpl(MI);
        Mapping.isValid())
      return Mapping;

  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  // Upstream maps only the result of a phi or a copy.
  unsigned Count = MI.isPHI() || MI.isCopy() ? 1 : MI.getNumOperands();
  SmallVector<const ValueMapping *, 6> Operands(Count);
  for (unsigned I = 0; I != Count; ++I) {
    const MachineOperand &Op = MI.getOperand(I);
    if (!Op.isReg() || !MRI.getType(Op.getReg()).isValid())
      continue;
    unsigned Bank = chooseBank(MI, I);
    Operands[I] = &getValueMapping(0, MRI.getType(Op.getReg()).getSizeInBits(),
                                   getRegBank(Bank));
  }
  return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                               getOperandsMapping(Operands), Count);
}
