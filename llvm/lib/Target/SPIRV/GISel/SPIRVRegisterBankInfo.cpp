// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's types do not tell an integer from a float, so those are banks.
// An instruction that can move either takes the bank of its neighbours. Any
// choice is right, since a copy across banks is an OpBitcast.

#include "SPIRV.h"
#include "SPIRVSubtarget.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterBank.h"

#define GET_REGBANK_DECLARATIONS
#include "SPIRVGenRegisterBank.inc"

namespace llvm {

class SPIRVGenRegisterBankInfo : public RegisterBankInfo {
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
  explicit SPIRVRegisterBankInfo(const SPIRVSubtarget &ST)
      : IsShader(ST.isShader()) {}

  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass &Class,
                                             LLT) const override {
    return getBank(SPIRV::FloatsRegClass.hasSubClassEq(&Class));
  }
  const InstructionMapping &
  getInstrMapping(const MachineInstr &MI) const override;

private:
  const RegisterBank &getBank(bool IsFloat) const {
    return getRegBank(IsFloat ? SPIRV::FloatRegBankID
                              : SPIRV::IntegerRegBankID);
  }
  bool holdsFloat(const MachineInstr &MI, unsigned Index) const;
  bool movesFloat(const MachineInstr &MI) const;

  bool IsShader;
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
  if (MI.mayLoadOrStore() && (IsShader || MI.memoperands()[0]->isAtomic()))
    return false;
  for (unsigned I = 0; I != MI.getNumOperands(); ++I)
    if (isel::isMovedOperand(MI, I) && holdsFloat(MI, I))
      return true;
  return false;
}

const RegisterBankInfo::InstructionMapping &
SPIRVRegisterBankInfo::getInstrMapping(const MachineInstr &MI) const {
  if (!isPreISelGenericOpcode(MI.getOpcode()))
    if (const InstructionMapping &Mapping = getInstrMappingImpl(MI);
        Mapping.isValid())
      return Mapping;

  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  bool MovesFloat = movesFloat(MI);
  // Upstream maps only the result of a phi or a copy.
  unsigned Count = MI.isPHI() || MI.isCopy() ? 1 : MI.getNumOperands();
  SmallVector<const ValueMapping *, 6> Operands(Count);
  for (unsigned I = 0; I != Count; ++I) {
    // A debug value may name no register.
    if (!MI.getOperand(I).isReg() ||
        !MRI.getType(MI.getOperand(I).getReg()).isValid())
      continue;
    bool IsFloat = MI.getOpcode() == G_BITCAST   ? holdsFloat(MI, I)
                   : isel::isMovedOperand(MI, I) ? MovesFloat
                                                 : isel::isFloatOperand(MI, I);
    Operands[I] = &getValueMapping(
        0, MRI.getType(MI.getOperand(I).getReg()).getSizeInBits(),
        getBank(IsFloat));
  }
  return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                               getOperandsMapping(Operands), Count);
}

std::unique_ptr<RegisterBankInfo>
llvm::createSPIRVRegisterBankInfo(const SPIRVSubtarget &ST) {
  return std::make_unique<SPIRVRegisterBankInfo>(ST);
}
