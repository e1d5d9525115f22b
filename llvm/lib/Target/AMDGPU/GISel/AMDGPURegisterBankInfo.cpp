// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Register banks. A boolean is a lane mask. Any other result is scalar if the
// scalar unit has the operation and holds all its inputs, so no operand has to
// change its bank. Phis need the uniformity analysis, and get theirs first.

#include "AMDGPU.h"
#include "AMDGPURegisterInfo.h"
#include "AMDGPUTables.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

#define GET_REGBANK_DECLARATIONS
#include "AMDGPUGenRegisterBank.inc"

namespace llvm {

class AMDGPUGenRegisterBankInfo : public RegisterBankInfo {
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
  const RegisterBank &getRegBankFromRegClass(const TargetRegisterClass &Class,
                                             LLT Ty) const override {
    return getRegBank(Ty == LLT::scalar(1)   ? VCCRegBankID
                      : isVectorClass(Class) ? VGPRRegBankID
                                             : SGPRRegBankID);
  }
  const InstructionMapping &
  getInstrMapping(const MachineInstr &MI) const override;
};

struct AMDGPUSeedBanks : MachineFunctionPass {
  static char ID;

  AMDGPUSeedBanks() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineUniformityAnalysisPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

char AMDGPUSeedBanks::ID;
INITIALIZE_PASS(AMDGPUSeedBanks, "amdgpu-seed-banks",
                "Give AMDGPU's phis and call results their banks", false, false)

FunctionPass *llvm::createAMDGPUSeedBanksPass() {
  return new AMDGPUSeedBanks();
}

std::unique_ptr<RegisterBankInfo> llvm::createAMDGPURegisterBankInfo() {
  return std::make_unique<AMDGPURegisterBankInfo>();
}

static const RegisterBank &chooseBank(LLT Ty, bool IsScalar) {
  return Ty == LLT::scalar(1) ? VCCRegBank
         : IsScalar           ? SGPRRegBank
                              : VGPRRegBank;
}

bool AMDGPUSeedBanks::runOnMachineFunction(MachineFunction &MF) {
  const MachineUniformityInfo &Uniformity =
      getAnalysis<MachineUniformityAnalysisPass>().getUniformityInfo();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (!MI.isPHI() && MI.getOpcode() != TAKE)
        continue;
      Register Reg = MI.getOperand(0).getReg();
      MRI.setRegBank(Reg,
                     chooseBank(MRI.getType(Reg), Uniformity.isUniform(Reg)));
    }
  }
  return true;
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

const RegisterBankInfo::InstructionMapping &
AMDGPURegisterBankInfo::getInstrMapping(const MachineInstr &MI) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  SmallVector<const ValueMapping *, 4> Operands(
      MI.isPHI() || MI.isCopy() ? 1 : MI.getNumOperands());
  for (auto [Mapping, Op] : zip(Operands, MI.operands())) {
    if (!Op.isReg())
      continue;
    LLT Ty = MRI.getType(Op.getReg());
    const RegisterBank *Bank = MRI.getRegBankOrNull(Op.getReg());
    Mapping = &getValueMapping(0, Ty.getSizeInBits(),
                               Bank ? *Bank
                                    : chooseBank(Ty, suitsScalarUnit(MI, MRI)));
  }
  return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                               getOperandsMapping(Operands), Operands.size());
}
