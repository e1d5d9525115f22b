// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The IR legalizer has already removed every operation that the target lacks,
// so those that have only one size are legal.

#include "llvm/CodeGen/ISelCommon/CPU/CPULegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::isel;
using namespace TargetOpcode;

CPULegalizerInfo::CPULegalizerInfo() {
  getActionDefinitionsBuilder({G_BR, G_BRINDIRECT, G_BRJT, G_JUMP_TABLE,
                               G_INVOKE_REGION_START, G_TRAP, G_DEBUGTRAP,
                               G_FENCE, G_VASTART})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_FRAME_INDEX, G_GLOBAL_VALUE, G_BLOCK_ADDR,
                               G_PTR_ADD, G_INTTOPTR, G_PTRTOINT,
                               G_ADDRSPACE_CAST})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FNEG, G_FABS,
                               G_FSQRT, G_FPTOSI, G_FPTOUI, G_SITOFP, G_UITOFP})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_SDIV, G_UDIV, G_ABS, G_SMIN, G_SMAX, G_UMIN,
                               G_UMAX, G_BSWAP, G_BITREVERSE, G_CTLZ, G_CTTZ,
                               G_ROTR})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_DYN_STACKALLOC, G_STACKSAVE, G_STACKRESTORE,
                               G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF,
                               G_ATOMIC_CMPXCHG_WITH_SUCCESS, G_READ_REGISTER,
                               G_WRITE_REGISTER})
      .lower();
  getActionDefinitionsBuilder(G_FSHR).customFor({S32});
  getActionDefinitionsBuilder(G_MERGE_VALUES).legalFor({{S64, S32}});
  getActionDefinitionsBuilder(G_UNMERGE_VALUES).legalFor({{S32, S64}});
  getActionDefinitionsBuilder(
      {G_ATOMIC_CMPXCHG, G_ATOMICRMW_XCHG, G_ATOMICRMW_ADD, G_ATOMICRMW_SUB,
       G_ATOMICRMW_AND, G_ATOMICRMW_OR, G_ATOMICRMW_XOR})
      .minScalar(0, S32)
      .alwaysLegal();
}

bool CPULegalizerInfo::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                      LostDebugLocObserver &) const {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, Left, Right] = MI.getFirst3Regs();
  if (MI.getOpcode() == G_FSHR) {
    B.buildRotateRight(Result, Left, MI.getOperand(3));
  } else {
    // The translator scales every index by multiplying.
    std::optional<APInt> Factor = getIConstantVRegVal(Right, *B.getMRI());
    if (!Factor || !Factor->isPowerOf2())
      return true;
    B.buildShl(Result, Left, B.buildConstant(S32, Factor->logBase2()));
  }
  MI.eraseFromParent();
  return true;
}

// The translator makes constants in the entry block. A thread-local address may
// need a call, and belongs where it is asked for.
bool CPULegalizerInfo::legalizeIntrinsic(LegalizerHelper &Helper,
                                         MachineInstr &MI) const {
  if (cast<GIntrinsic>(MI).getIntrinsicID() != Intrinsic::threadlocal_address)
    return true;
  MachineIRBuilder &B = Helper.MIRBuilder;
  const MachineInstr *Global =
      B.getMRI()->getVRegDef(MI.getOperand(2).getReg());
  B.buildGlobalValue(MI.getOperand(0), Global->getOperand(1).getGlobal());
  MI.eraseFromParent();
  return true;
}
