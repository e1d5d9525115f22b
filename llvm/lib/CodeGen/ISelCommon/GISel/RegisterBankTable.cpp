// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses a bank for each operand of a generic instruction.

#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace llvm::isel;
using namespace TargetOpcode;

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

const RegisterBankTable::Row &
RegisterBankTable::getRow(Register Reg, const MachineRegisterInfo &MRI) const {
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  unsigned Bank = getRegBank(Reg, MRI, TRI)->getID();
  unsigned Bits = getSizeInBits(Reg, MRI, TRI);
  const Row *Found = find_if(
      Rows, [&](const Row &R) { return R.Bank == Bank && Bits <= R.MaxBits; });
  if (Found == Rows.end())
    report_fatal_error("no register class holds a value of this size");
  return *Found;
}

const RegisterBank &
RegisterBankTable::getRegBankFromRegClass(const TargetRegisterClass &Class,
                                          LLT) const {
  for (unsigned Bank : {FloatBank, PredicateBank.value_or(FloatBank)})
    if (getRegBank(Bank).covers(Class))
      return getRegBank(Bank);
  return getRegBank(IntegerBank);
}

/// Comparisons and atomics take a doubleword as two integer registers. Any
/// other doubleword that the legalizer has left whole is a float.
static bool takesIntegerPair(const MachineInstr &MI) {
  const auto *Access = dyn_cast<GMemOperation>(&MI);
  return MI.getOpcode() == G_ICMP || (Access && Access->isAtomic());
}

unsigned RegisterBankTable::chooseForValue(const MachineInstr &MI,
                                           Register Reg) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  unsigned Bits = MRI.getType(Reg).getSizeInBits();
  if (const auto *Access = dyn_cast<GLoadStore>(&MI))
    if (Access->isAtomic() || Access->getMemSizeInBits() != Bits ||
        Access->getMMO().getAlign() < 4)
      return IntegerBank;
  if (Bits > 32)
    return MI.getOpcode() == G_MERGE_VALUES &&
                   all_of(MRI.use_nodbg_instructions(Reg), takesIntegerPair)
               ? IntegerBank
               : FloatBank;
  return Bits == 32 && isUsedAsFloat(Reg, *MI.getMF()) ? FloatBank
                                                       : IntegerBank;
}

unsigned RegisterBankTable::chooseBank(const MachineInstr &MI,
                                       unsigned Index) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (PredicateBank &&
      MRI.getType(MI.getOperand(Index).getReg()).getScalarSizeInBits() == 1)
    return *PredicateBank;
  if (MRI.getType(MI.getOperand(Index).getReg()).isVector())
    return FloatBank;
  if (FloatBank == IntegerBank || !MI.getOperand(0).isReg())
    return IntegerBank;
  Register First = MI.getOperand(0).getReg();
  auto Current = [&](Register Reg) {
    const RegisterBank *Bank =
        getRegBank(Reg, MRI, *MRI.getTargetRegisterInfo());
    return Bank ? Bank->getID() : chooseForValue(MI, Reg);
  };
  switch (MI.getOpcode()) {
  case G_LOAD:
  case G_PHI:
  case G_IMPLICIT_DEF:
  case G_MERGE_VALUES:
    return Index == 0 ? chooseForValue(MI, First) : IntegerBank;
  case G_STORE:
    if (Index != 0)
      return IntegerBank;
    // A word is stored from where it is, if that bank has the instruction.
    if (MRI.getType(First).getSizeInBits() == 32 &&
        Current(First) == IntegerBank)
      return IntegerBank;
    return chooseForValue(MI, First);
  case G_SELECT:
    return Index == 1 ? IntegerBank : chooseForValue(MI, First);
  case G_BITCAST:
    return FloatBank;
  case G_EXTRACT_VECTOR_ELT:
    return Index == 0 ? chooseForValue(MI, First) : IntegerBank;
  case G_BUILD_VECTOR:
  case G_INSERT_VECTOR_ELT: {
    Register Scalar = MI.getOperand(Index).getReg();
    return MRI.getType(Scalar).getSizeInBits() > 32 ? FloatBank
                                                    : Current(Scalar);
  }
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
    return Current(MI.getOperand(1).getReg());
  case G_UNMERGE_VALUES:
    return MI.getOperand(Index).isDef()
               ? IntegerBank
               : Current(MI.getOperand(Index).getReg());
  case G_FPTOSI:
  case G_FPTOUI:
  case G_SITOFP:
  case G_UITOFP:
    if (ConvertsInFloatBank)
      return FloatBank;
    [[fallthrough]];
  default:
    return isFloatOperand(MI, Index) ? FloatBank : IntegerBank;
  }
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
