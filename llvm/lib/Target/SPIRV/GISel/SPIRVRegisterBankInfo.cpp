// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's types do not tell an integer from a float, so those are banks.
// An instruction that can move either takes the bank of its neighbours. Any
// choice is right, since a copy across banks is an OpBitcast.

#include "SPIRVSubtarget.h"
#include "llvm/CodeGen/ISelCommon/Select/RegisterBankTable.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "SPIRVGenRegisterBank.inc"

namespace llvm {

class SPIRVGenRegisterBankInfo : public isel::RegisterBankTable {
#define GET_TARGET_REGBANK_CLASS
#include "SPIRVGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "SPIRVGenRegisterBank.inc"

using namespace llvm;
using namespace TargetOpcode;

namespace {

class SPIRVRegisterBankInfo final : public SPIRVGenRegisterBankInfo {
public:
  explicit SPIRVRegisterBankInfo(const SPIRVSubtarget &ST) : ST(ST) {}

  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass &Class,
                                             LLT) const override {
    return getBank(SPIRV::FloatsRegClass.hasSubClassEq(&Class));
  }
  const TargetRegisterClass *
  getClass(Register Reg, const MachineRegisterInfo &MRI) const override;
  unsigned chooseBank(const MachineInstr &MI, unsigned Index) const override;

private:
  const RegisterBank &getBank(bool IsFloat) const {
    return getRegBank(IsFloat ? SPIRV::FloatRegBankID
                              : SPIRV::IntegerRegBankID);
  }
  bool holdsFloat(const MachineInstr &MI, unsigned Index) const;
  bool movesFloat(const MachineInstr &MI) const;

  const SPIRVSubtarget &ST;
};

} // namespace

bool SPIRVRegisterBankInfo::holdsFloat(const MachineInstr &MI,
                                       unsigned Index) const {
  const MachineFunction &MF = *MI.getMF();
  Register Reg = MI.getOperand(Index).getReg();
  const RegisterBank *Bank =
      getRegBank(Reg, MF.getRegInfo(), *MF.getSubtarget().getRegisterInfo());
  return Bank ? Bank == &getBank(true) : isel::isUsedAsFloat(Reg, MF);
}

/// Whether the values that \p MI only moves are floats.
bool SPIRVRegisterBankInfo::movesFloat(const MachineInstr &MI) const {
  // A shader's memory is made of words, and atomics are integers.
  if (MI.mayLoadOrStore() && (ST.isShader() || MI.memoperands()[0]->isAtomic()))
    return false;
  for (unsigned I = 0; I != MI.getNumOperands(); ++I)
    if (isel::isMovedOperand(MI, I) && holdsFloat(MI, I))
      return true;
  return false;
}

unsigned SPIRVRegisterBankInfo::chooseBank(const MachineInstr &MI,
                                           unsigned Index) const {
  return getBank(MI.getOpcode() == G_BITCAST ? holdsFloat(MI, Index)
                 : isel::isMovedOperand(MI, Index)
                     ? movesFloat(MI)
                     : isel::isFloatOperand(MI, Index))
      .getID();
}

const TargetRegisterClass *
SPIRVRegisterBankInfo::getClass(Register Reg,
                                const MachineRegisterInfo &MRI) const {
  LLT Ty = MRI.getType(Reg);
  unsigned Bits = Ty.getScalarSizeInBits();
  MVT VT = MRI.getRegBankOrNull(Reg) == &getBank(/*IsFloat=*/true)
               ? MVT::getFloatingPointVT(Bits)
               : MVT::getIntegerVT(Bits);
  return ST.getTargetLowering()->getRegClassFor(
      Ty.isVector() ? MVT::getVectorVT(VT, Ty.getNumElements()) : VT);
}

std::shared_ptr<RegisterBankInfo>
SPIRVSubtarget::createRegisterBankInfo() const {
  return std::make_shared<SPIRVRegisterBankInfo>(*this);
}
