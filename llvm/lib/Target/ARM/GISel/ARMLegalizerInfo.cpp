// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's legalizer rules. The IR legalizer leaves integers of 1, 8, 16,
// 32 and 64 bits and only the operations that VFP and NEON have. Here
// narrow integers widen to words, and doublewords split in two unless they are
// doubles.

#include "ARMSubtarget.h"
#include "Select/ARMEmitter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPULegalizerInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPURegisterBanks.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace TargetOpcode;

namespace {

class ARMLegalizerInfo : public isel::CPULegalizerInfo {
public:
  explicit ARMLegalizerInfo(const ARMSubtarget &ST);

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &) const override;

private:
  void addValueRules();
  void addIntegerRules();
  void addMemoryRules();

  bool HasVFP;
};

} // namespace

static LegalityPredicate isWord(unsigned Index) { return sizeIs(Index, 32); }

void ARMLegalizerInfo::addValueRules() {
  getActionDefinitionsBuilder({G_BITCAST, G_BUILD_VECTOR, G_EXTRACT_VECTOR_ELT,
                               G_INSERT_VECTOR_ELT, G_SHUFFLE_VECTOR, G_SADDSAT,
                               G_UADDSAT, G_SSUBSAT, G_USUBSAT, G_CTPOP})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_FMA, G_FMAXNUM, G_FMINNUM, G_FCEIL, G_FFLOOR,
                               G_FRINT, G_FNEARBYINT, G_INTRINSIC_ROUND,
                               G_INTRINSIC_ROUNDEVEN, G_INTRINSIC_TRUNC})
      .alwaysLegal();
  getActionDefinitionsBuilder(G_FPEXT).customIf(typeIs(1, S16)).alwaysLegal();
  getActionDefinitionsBuilder(G_FPTRUNC).customIf(typeIs(0, S16)).alwaysLegal();
  getActionDefinitionsBuilder(G_CONSTANT)
      .legalIf(isWord(0))
      .clampScalar(0, S32, S32);
  getActionDefinitionsBuilder(G_FCONSTANT).customFor({S32, S64});
  getActionDefinitionsBuilder(
      {G_PHI, G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER})
      .legalIf(isVector(0))
      .legalIf(isWord(0))
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder(G_SELECT)
      .minScalar(0, S32)
      .minScalar(1, S32)
      .legalIf(isVector(0))
      .legalIf(isWord(0))
      .customFor({S64});
  getActionDefinitionsBuilder({G_ZEXT, G_SEXT, G_ANYEXT})
      .legalIf(isVector(0))
      .legalForCartesianProduct({S8, S16, S32}, {S1, S8, S16})
      .customForCartesianProduct({S64}, {S1, S8, S16})
      .maxScalar(0, S32);
  getActionDefinitionsBuilder(G_TRUNC)
      .legalIf(isVector(0))
      .legalForCartesianProduct({S1, S8, S16}, {S8, S16, S32})
      .customForCartesianProduct({S1, S8, S16}, {S64})
      .maxScalar(1, S32);
  getActionDefinitionsBuilder(G_SEXT_INREG)
      .legalFor({S32})
      .maxScalar(0, S32)
      .lower();

  getActionDefinitionsBuilder(G_BRCOND).legalIf(isWord(0)).minScalar(0, S32);
  getActionDefinitionsBuilder(G_ICMP)
      .minScalar(1, S32)
      .minScalar(0, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder(G_FCMP).minScalar(0, S32).alwaysLegal();
}

void ARMLegalizerInfo::addIntegerRules() {
  getActionDefinitionsBuilder({G_AND, G_OR, G_XOR})
      .legalIf(isVector(0))
      .legalFor({S32})
      .clampScalar(0, S32, S32);
  getActionDefinitionsBuilder(G_MUL)
      .legalIf(isVector(0))
      .customFor({S32, S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder({G_ADD, G_SUB})
      .legalIf(isVector(0))
      .legalFor({S32})
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder({G_SHL, G_LSHR, G_ASHR})
      .legalIf(isVector(0))
      .legalFor({{S32, S32}})
      .customFor({S64})
      .minScalar(0, S32)
      .clampScalar(1, S32, S32);
}

void ARMLegalizerInfo::addMemoryRules() {
  getActionDefinitionsBuilder({G_LOAD, G_STORE})
      .legalIf(isVector(0))
      .lowerIfMemSizeNotByteSizePow2()
      .legalIf(isWord(0))
      .customFor({S64})
      .minScalar(0, S32);
  getActionDefinitionsBuilder({G_ZEXTLOAD, G_SEXTLOAD})
      .legalIf(isWord(0))
      .minScalar(0, S32);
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
  LLT S32 = LLT::scalar(32), S64 = LLT::scalar(64);
  auto L = B.buildUnmerge(S32, Left);
  auto R = B.buildUnmerge(S32, B.buildZExtOrTrunc(S64, Right));
  unsigned Opcode = find_if(Opcodes, [&](auto Row) {
                      return Row.first == MI.getOpcode();
                    })->second;
  auto Pair = B.buildInstr(
      Opcode, {S32, S32}, {L.getReg(0), L.getReg(1), R.getReg(0), R.getReg(1)});
  B.buildMergeLikeInstr(Result, {Pair.getReg(0), Pair.getReg(1)});
}

/// No bank holds a half, so its conversion is selected at once.
static void convertHalf(MachineIRBuilder &B, MachineInstr &MI) {
  auto &Emitter = static_cast<ARMEmitter &>(
      B.getMF().getInfo<isel::FunctionInfo>()->getEmitter(B.getMF()));
  auto [Result, Value] = MI.getFirst2Regs();
  LLT S32 = LLT::scalar(32);
  Emitter.setInsertPoint(MI);
  if (MI.getOpcode() == G_FPEXT)
    B.buildCopy(Result,
                Emitter.emitFromHalf(B.buildAnyExt(S32, Value).getReg(0)));
  else
    B.buildTrunc(
        Result, B.buildCopy(S32, Emitter.emitToHalf(Value, B.getMRI()->getType(
                                                               Value) != S32)));
}

bool ARMLegalizerInfo::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                      LostDebugLocObserver &Observer) const {
  MachineIRBuilder &B = Helper.MIRBuilder;
  Register Value = MI.getOperand(0).getReg();
  switch (MI.getOpcode()) {
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    if (auto By = getIConstantVRegValWithLookThrough(MI.getOperand(2).getReg(),
                                                     *B.getMRI());
        By && By->Value.ult(64))
      return Helper.narrowScalarShiftByConstant(MI, By->Value.zextOrTrunc(32),
                                                S32, S32) ==
             LegalizerHelper::Legalized;
    makePairOperation(B, MI);
    break;
  case G_FSHR:
  case G_MUL:
    if (B.getMRI()->getType(Value) == S32)
      return CPULegalizerInfo::legalizeCustom(Helper, MI, Observer);
    [[fallthrough]];
  case G_ADD:
  case G_SUB:
    makePairOperation(B, MI);
    break;
  case G_ANYEXT:
  case G_SEXT:
  case G_ZEXT: {
    // Upstream would merge the doubleword from pieces as small as the source.
    auto Low = B.buildInstr(MI.getOpcode(), {S32}, {MI.getOperand(1).getReg()});
    auto High = MI.getOpcode() == G_SEXT
                    ? B.buildAShr(S32, Low, B.buildConstant(S32, 31))
                    : B.buildConstant(S32, 0);
    B.buildMergeValues(Value, {Low.getReg(0), High.getReg(0)});
    break;
  }
  case G_TRUNC:
    // Upstream would copy the low word, as if the result were one.
    B.buildTrunc(Value,
                 B.buildUnmerge(S32, MI.getOperand(1).getReg()).getReg(0));
    break;
  case G_FPEXT:
  case G_FPTRUNC:
    convertHalf(B, MI);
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

std::shared_ptr<LegalizerInfo> ARMSubtarget::createLegalizerInfo() const {
  return std::make_shared<ARMLegalizerInfo>(*this);
}
