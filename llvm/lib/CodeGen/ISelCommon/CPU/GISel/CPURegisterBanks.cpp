// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Chooses a bank for each operand of a generic instruction.

#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::isel;
using namespace TargetOpcode;

const CPURegisterBanks::Row &
CPURegisterBanks::getRow(Register Reg, const MachineRegisterInfo &MRI) const {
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
CPURegisterBanks::getRegBankFromRegClass(const TargetRegisterClass &Class,
                                         LLT) const {
  for (const Row &Own : Rows)
    if (Own.Bank != IntegerBank && getRegBank(Own.Bank).covers(Class))
      return getRegBank(Own.Bank);
  return getRegBank(IntegerBank);
}

static bool isIntrinsicOnFloats(const MachineInstr &MI) {
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (!Call)
    return false;
  using Part = Intrinsic::IITDescriptor;
  SmallVector<Part, 8> Signature;
  Intrinsic::getIntrinsicInfoTableEntries(Call->getIntrinsicID(), Signature);
  return any_of(Signature, [](const Part &Own) {
    return Own.Kind == Part::Double ||
           (Own.Kind == Part::Argument &&
            Own.getArgumentKind() == Part::AK_AnyFloat);
  });
}

/// Comparisons, atomics and intrinsics on integers take a doubleword as two
/// integer registers. Any other doubleword that the legalizer has left whole is
/// a float.
static bool takesIntegerPair(const MachineInstr &MI) {
  const auto *Access = dyn_cast<GMemOperation>(&MI);
  return MI.getOpcode() == G_ICMP ||
         (isa<GIntrinsic>(MI) && !isIntrinsicOnFloats(MI)) ||
         (Access && Access->isAtomic());
}

unsigned CPURegisterBanks::chooseForValue(const MachineInstr &MI,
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

unsigned CPURegisterBanks::chooseBank(const MachineInstr &MI,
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
    if (MRI.getType(MI.getOperand(Index).getReg()) == LLT::scalar(64) &&
        isIntrinsicOnFloats(MI))
      return FloatBank;
    return isFloatOperand(MI, Index) ? FloatBank : IntegerBank;
  }
}
