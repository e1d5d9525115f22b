// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Register banks. A boolean is a lane mask. Any other result is scalar if the
// scalar unit has the operation and holds all its inputs, so no operand has to
// change its bank. Phis need the uniformity analysis, and get theirs first.

#include "AMDGPU.h"
#include "AMDGPURegisterInfo.h"
#include "AMDGPUSubtarget.h"
#include "Select/AMDGPUTables.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/Select/RegisterBankTable.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_REGBANK_DECLARATIONS
#include "AMDGPUGenRegisterBank.inc"

namespace llvm {

class AMDGPUGenRegisterBankInfo : public isel::RegisterBankTable {
#define GET_TARGET_REGBANK_CLASS
#include "AMDGPUGenRegisterBank.inc"
};

} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "AMDGPUGenRegisterBank.inc"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct AMDGPURegisterBankInfo final : AMDGPUGenRegisterBankInfo {
  explicit AMDGPURegisterBankInfo(unsigned WaveSize) : WaveSize(WaveSize) {}

  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass &Class,
                                             LLT Ty) const override {
    return getRegBank(Ty == LLT::scalar(1)   ? VCCRegBankID
                      : isVectorClass(Class) ? VGPRRegBankID
                                             : SGPRRegBankID);
  }
  const TargetRegisterClass *
  getClass(Register Reg, const MachineRegisterInfo &MRI) const override;
  unsigned chooseBank(const MachineInstr &MI, unsigned Index) const override;

  unsigned WaveSize;
};

} // namespace

std::shared_ptr<RegisterBankInfo>
AMDGPUSubtarget::createRegisterBankInfo() const {
  return std::make_shared<AMDGPURegisterBankInfo>(Hardware.WaveSize);
}

static const RegisterBank &getBank(LLT Ty, bool IsScalar) {
  return Ty == LLT::scalar(1) ? VCCRegBank
         : IsScalar           ? SGPRRegBank
                              : VGPRRegBank;
}

void AMDGPU::seedBanks(MachineFunction &MF,
                       MachineUniformityAnalysisPass &Lanes) {
  const MachineUniformityInfo &Uniformity = Lanes.getUniformityInfo();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (!MI.isPHI() && MI.getOpcode() != TAKE &&
          !(isa<GIntrinsic>(MI) && MI.getNumDefs()))
        continue;
      Register Reg = MI.getOperand(0).getReg();
      MRI.setRegBank(Reg, getBank(MRI.getType(Reg), Uniformity.isUniform(Reg)));
    }
  }
}

static bool isScalar(Register Reg, const MachineRegisterInfo &MRI) {
  const RegisterBank *Bank = MRI.getRegBankOrNull(Reg);
  if (Bank != &VCCRegBank)
    return Bank == &SGPRRegBank;
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  return Def.getOpcode() == G_ICMP &&
         isScalar(Def.getOperand(2).getReg(), MRI) &&
         isScalar(Def.getOperand(3).getReg(), MRI);
}

static bool suitsScalarUnit(const MachineInstr &MI,
                            const MachineRegisterInfo &MRI) {
  if (MI.getOpcode() == G_FCONSTANT)
    return true;
  if (MI.getOpcode() == G_FSHR ||
      (MI.mayLoad() && !suitsScalarUnit(**MI.memoperands_begin())))
    return false;
  for (const auto &[Index, Op] : enumerate(MI.explicit_operands()))
    if (Op.isReg() && (isel::isFloatOperand(MI, Index) ||
                       (Op.isUse() && !isScalar(Op.getReg(), MRI))))
      return false;
  return true;
}

unsigned AMDGPURegisterBankInfo::chooseBank(const MachineInstr &MI,
                                            unsigned Index) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Reg = MI.getOperand(Index).getReg();
  const RegisterBank *Bank = MRI.getRegBankOrNull(Reg);
  return (Bank ? *Bank : getBank(MRI.getType(Reg), suitsScalarUnit(MI, MRI)))
      .getID();
}

const TargetRegisterClass *
AMDGPURegisterBankInfo::getClass(Register Reg,
                                 const MachineRegisterInfo &MRI) const {
  const RegisterBank *Bank = MRI.getRegBankOrNull(Reg);
  return AMDGPU::getClass(
      Bank == &VGPRRegBank,
      Bank == &VCCRegBank ? WaveSize : MRI.getType(Reg).getSizeInBits());
}
