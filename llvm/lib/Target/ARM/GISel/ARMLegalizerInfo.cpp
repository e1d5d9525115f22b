// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's legalizer rules. The IR legalizer leaves integers of 1, 8, 16,
// 32 and 64 bits and only the floating-point operations that VFP has. Here
// narrow integers widen to words, and doublewords split in two unless they are
// doubles.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/ISelCommon/RegisterBankTable.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace TargetOpcode;

static constexpr LLT S1 = LLT::scalar(1), S8 = LLT::scalar(8),
                     S16 = LLT::scalar(16), S32 = LLT::scalar(32),
                     S64 = LLT::scalar(64);

namespace {

class ARMLegalizerInfo : public LegalizerInfo {
public:
  explicit ARMLegalizerInfo(const ARMSubtarget &ST);

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;

private:
  void addValueRules();
  void addIntegerRules();
  void addMemoryRules();

  bool HasVFP;
};

} // namespace

static LegalityPredicate isWord(unsigned Index) { return sizeIs(Index, 32); }

void ARMLegalizerInfo::addValueRules() {
  getActionDefinitionsBuilder(G_CONSTANT)
      .legalIf(isWord(0))
      .clampScalar(0, S32, S32);
  getActionDefinitionsBuilder(G_FCONSTANT).customFor({S32, S64});
  getActionDefinitionsBuilder(
      {G_PHI, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER})
      .legalIf(isWord(0))
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder(G_SELECT)
      .minScalar(0, S32)
      .minScalar(1, S32)
      .legalIf(isWord(0))
      .customFor({S64});
  getActionDefinitionsBuilder({G_ZEXT, G_SEXT, G_ANYEXT})
      .legalForCartesianProduct({S8, S16, S32}, {S1, S8, S16})
      .maxScalar(0, S32);
  getActionDefinitionsBuilder(G_TRUNC)
      .legalForCartesianProduct({S1, S8, S16}, {S8, S16, S32})
      .maxScalar(1, S32);
  getActionDefinitionsBuilder(G_SEXT_INREG)
      .legalFor({S32})
      .maxScalar(0, S32)
      .lower();
  getActionDefinitionsBuilder(G_MERGE_VALUES).legalFor({{S64, S32}});
  getActionDefinitionsBuilder(G_UNMERGE_VALUES).legalFor({{S32, S64}});

  getActionDefinitionsBuilder({G_BRCOND, G_BRINDIRECT})
      .legalIf(isWord(0))
      .minScalar(0, S32);
  getActionDefinitionsBuilder(G_ICMP)
      .minScalar(1, S32)
      .minScalar(0, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder(G_FCMP).minScalar(0, S32).alwaysLegal();
  getActionDefinitionsBuilder({G_BR,
                               G_BRJT,
                               G_JUMP_TABLE,
                               G_FRAME_INDEX,
                               G_GLOBAL_VALUE,
                               G_BLOCK_ADDR,
                               G_PTR_ADD,
                               G_INTTOPTR,
                               G_PTRTOINT,
                               G_ADDRSPACE_CAST,
                               G_VASTART,
                               G_FENCE,
                               G_TRAP,
                               G_DEBUGTRAP,
                               G_INVOKE_REGION_START,
                               G_FADD,
                               G_FSUB,
                               G_FMUL,
                               G_FDIV,
                               G_FNEG,
                               G_FABS,
                               G_FSQRT,
                               G_FPEXT,
                               G_FPTRUNC,
                               G_FPTOSI,
                               G_FPTOUI,
                               G_SITOFP,
                               G_UITOFP})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_DYN_STACKALLOC, G_STACKSAVE, G_STACKRESTORE})
      .lower();
}

void ARMLegalizerInfo::addIntegerRules() {
  getActionDefinitionsBuilder({G_AND, G_OR, G_XOR})
      .legalFor({S32})
      .clampScalar(0, S32, S32);
  getActionDefinitionsBuilder(G_MUL).customFor({S32, S64}).minScalar(0, S32);
  getActionDefinitionsBuilder({G_ADD, G_SUB})
      .legalFor({S32})
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder({G_SHL, G_LSHR, G_ASHR})
      .legalFor({{S32, S32}})
      .customFor({S64})
      .minScalar(0, S32)
      .clampScalar(1, S32, S32);
  getActionDefinitionsBuilder({G_SDIV, G_UDIV, G_ABS, G_BSWAP, G_BITREVERSE})
      .legalFor({S32});
  getActionDefinitionsBuilder({G_CTLZ, G_ROTR}).legalFor({{S32, S32}});
  getActionDefinitionsBuilder(G_CTLZ_ZERO_UNDEF).lower();
  getActionDefinitionsBuilder(G_FSHR).customFor({S32});
}

void ARMLegalizerInfo::addMemoryRules() {
  getActionDefinitionsBuilder({G_LOAD, G_STORE})
      .lowerIfMemSizeNotByteSizePow2()
      .legalIf(isWord(0))
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder({G_ZEXTLOAD, G_SEXTLOAD})
      .legalIf(isWord(0))
      .minScalar(0, S32);
  getActionDefinitionsBuilder(G_ATOMIC_CMPXCHG_WITH_SUCCESS).lower();
  getActionDefinitionsBuilder(
      {G_ATOMIC_CMPXCHG, G_ATOMICRMW_XCHG, G_ATOMICRMW_ADD, G_ATOMICRMW_SUB,
       G_ATOMICRMW_AND, G_ATOMICRMW_OR, G_ATOMICRMW_XOR})
      .minScalar(0, S32)
      .alwaysLegal();
}

ARMLegalizerInfo::ARMLegalizerInfo(const ARMSubtarget &ST)
    : HasVFP(ST.hasVFP()) {
  addValueRules();
  addIntegerRules();
  addMemoryRules();
  getLegacyLegalizerInfo().computeTables();
}

/// Keeps the two halves of an operation together, for the carry between them.
static void makePairOperation(MachineIRBuilder &B, MachineInstr &MI) {
  constexpr std::pair<unsigned, unsigned> Opcodes[] = {
      {G_ADD, ARM::G_PAIR_ADD},   {G_SUB, ARM::G_PAIR_SUB},
      {G_MUL, ARM::G_PAIR_MUL},   {G_SHL, ARM::G_PAIR_SHL},
      {G_LSHR, ARM::G_PAIR_LSHR}, {G_ASHR, ARM::G_PAIR_ASHR}};
  auto [Result, Left, Right] = MI.getFirst3Regs();
  auto L = B.buildUnmerge(S32, Left);
  auto R = B.buildUnmerge(S32, B.buildZExtOrTrunc(S64, Right));
  unsigned Opcode = find_if(Opcodes, [&](auto Row) {
                      return Row.first == MI.getOpcode();
                    })->second;
  auto Pair = B.buildInstr(
      Opcode, {S32, S32}, {L.getReg(0), L.getReg(1), R.getReg(0), R.getReg(1)});
  B.buildMergeLikeInstr(Result, {Pair.getReg(0), Pair.getReg(1)});
}

bool ARMLegalizerInfo::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                      LostDebugLocObserver &) const {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Value = MI.getOperand(0).getReg();
  switch (MI.getOpcode()) {
  case G_MUL:
    if (B.getMRI()->getType(Value) == S32) {
      // The translator scales every index by multiplying.
      std::optional<APInt> Factor =
          getIConstantVRegVal(MI.getOperand(2).getReg(), *B.getMRI());
      if (!Factor || !Factor->isPowerOf2())
        return true;
      B.buildShl(Value, MI.getOperand(1),
                 B.buildConstant(S32, Factor->logBase2()));
      break;
    }
    [[fallthrough]];
  case G_ADD:
  case G_SUB:
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    makePairOperation(B, MI);
    break;
  case G_FSHR:
    B.buildRotateRight(Value, MI.getOperand(1), MI.getOperand(3));
    break;
  case G_FCONSTANT:
    if (HasVFP && isel::isUsedAsFloat(Value, B.getMF()))
      return true;
    B.buildConstant(Value,
                    MI.getOperand(1).getFPImm()->getValue().bitcastToAPInt());
    break;
  default: {
    // A doubleword that is only moved stays whole if it is atomic, or a double
    // that vldr and vstr can reach.
    const auto *Access = dyn_cast<GLoadStore>(&MI);
    if ((Access && Access->isAtomic()) ||
        (HasVFP && (!Access || Access->getMMO().getAlign() >= 4) &&
         isel::isUsedAsFloat(Value, B.getMF())))
      return true;
    return Helper.narrowScalar(MI, 0, S32) == LegalizerHelper::Legalized;
  }
  }
  MI.eraseFromParent();
  return true;
}

// The translator makes constants in the entry block. A thread-local address may
// need a call, and belongs where it is asked for.
bool ARMLegalizerInfo::legalizeIntrinsic(LegalizerHelper &Helper,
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

std::unique_ptr<LegalizerInfo>
llvm::createARMLegalizerInfo(const ARMSubtarget &ST) {
  return std::make_unique<ARMLegalizerInfo>(ST);
}
