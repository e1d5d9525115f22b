// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector. Arithmetic and conversions come from the patterns,
// which tell the units apart by the bank of the result.

#include "AMDGPU.h"
#include "AMDGPUEmitter.h"
#include "AMDGPUSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"

#define DEBUG_TYPE "amdgpu-isel"

#define GET_REGBANK_DECLARATIONS
#include "AMDGPUGenRegisterBank.inc"

using namespace llvm;
using namespace AMDGPU;

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class AMDGPUInstructionSelector final : public InstructionSelector {
public:
  explicit AMDGPUInstructionSelector(const AMDGPUSubtarget &STI);

  static const char *getName() { return DEBUG_TYPE; }
  bool select(MachineInstr &MI) override;

private:
  bool selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const;
  void constrain(Register Reg) const;
  bool selectByHand(MachineInstr &MI, Emitter &B) const;

  const AMDGPUInstrInfo &TII;
  const AMDGPURegisterInfo &TRI;
  const RegisterBankInfo &RBI;

#define GET_GLOBALISEL_PREDICATES_DECL
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL
#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

AMDGPUInstructionSelector::AMDGPUInstructionSelector(const AMDGPUSubtarget &STI)
    : TII(*STI.getInstrInfo()), TRI(*STI.getRegisterInfo()),
      RBI(*STI.getRegBankInfo()),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

std::unique_ptr<InstructionSelector>
llvm::createAMDGPUInstructionSelector(const AMDGPUSubtarget &ST) {
  return std::make_unique<AMDGPUInstructionSelector>(ST);
}

/// Gives a register the class of its bank. A pointer becomes an integer.
void AMDGPUInstructionSelector::constrain(Register Reg) const {
  MachineRegisterInfo &MRI = MF->getRegInfo();
  const RegisterBank *Bank = MRI.getRegBankOrNull(Reg);
  if (!Bank)
    return;
  unsigned Bits = MRI.getType(Reg).getSizeInBits();
  MRI.setType(Reg, LLT::scalar(Bits));
  MRI.setRegClass(
      Reg, getClass(Bank->getID() == VGPRRegBankID,
                    Bits == 1 ? AMDGPUFunctionInfo::get(*MF).Hardware.WaveSize
                              : Bits));
}

bool AMDGPUInstructionSelector::selectByHand(MachineInstr &MI,
                                             Emitter &B) const {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  auto Bits = [&](unsigned Index) -> unsigned {
    return MF->getRegInfo().getType(Reg(Index)).getSizeInBits();
  };
  switch (MI.getOpcode()) {
  case G_CONSTANT:
    return B.emitConstant(Reg(0), MI.getOperand(1).getCImm()->getSExtValue());
  case G_FCONSTANT:
    return B.emitConstant(Reg(0), MI.getOperand(1)
                                      .getFPImm()
                                      ->getValue()
                                      .bitcastToAPInt()
                                      .getSExtValue());
  case G_IMPLICIT_DEF:
    return B.emitConstant(Reg(0), 0);
  case G_GLOBAL_VALUE:
    return B.emit(SYMBOL).add(MI.getOperand(1)).def(Reg(0));
  case G_FRAME_INDEX:
    return B.emit(SLOT).add(MI.getOperand(1)).def(Reg(0));
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
  case G_INTTOPTR:
  case G_PTRTOINT:
    return B.copy(Reg(0), Reg(1));
  case G_TRUNC:
    return Bits(0) == 1 ? B.emitLowBit(Reg(0), Reg(1))
                        : B.copy(Reg(0), Reg(1), Bits(1) == 64 ? sub0 : 0);
  case G_ANYEXT:
    if (Bits(1) != 1 && Bits(0) <= 32)
      return B.copy(Reg(0), Reg(1));
    [[fallthrough]];
  case G_ZEXT:
  case G_SEXT:
    return B.emitExtension(Reg(0), Reg(1), Bits(1), MI.getOpcode() == G_SEXT);
  case G_ICMP:
  case G_FCMP:
    return B.emitCompare(
        Reg(0), CmpInst::Predicate(MI.getOperand(1).getPredicate()),
        MI.getOpcode() == G_ICMP ? MVT::getIntegerVT(Bits(2))
                                 : MVT::getFloatingPointVT(Bits(2)),
        Reg(2), Reg(3));
  case G_SELECT:
    return B.emitSelect(Reg(0), Reg(1), Reg(2), Reg(3));
  case G_LOAD:
  case G_STORE:
    B.emitAccess(Reg(0), Emitter::use(Reg(1)), 0, *MI.memoperands_begin());
    return true;
  case G_BRCOND:
    return B.emit(BRANCH_IF).add(MI.getOperand(1)).use(Reg(0)).insert();
  default:
    return false;
  }
}

bool AMDGPUInstructionSelector::select(MachineInstr &MI) {
  for (const MachineOperand &Op : MI.operands())
    if (Op.isReg() && Op.getReg().isVirtual())
      constrain(Op.getReg());
  if (MI.getOpcode() == G_PHI)
    MI.setDesc(TII.get(PHI));
  if (MI.getOpcode() == G_PTR_ADD)
    MI.setDesc(TII.get(G_ADD));
  if (!MI.isPreISelOpcode())
    return true;
  Emitter B(*MF);
  B.setInsertPoint(MI);
  if (!selectByHand(MI, B))
    return selectImpl(MI, *CoverageInfo);
  MI.eraseFromParent();
  return true;
}
