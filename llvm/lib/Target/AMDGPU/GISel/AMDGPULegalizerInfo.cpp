// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's legal operations. The IR legalizer has removed all that the
// hardware lacks, but for arithmetic on less than a word.

#include "AMDGPUSubtarget.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

using namespace llvm;
using namespace TargetOpcode;

std::shared_ptr<LegalizerInfo> AMDGPUSubtarget::createLegalizerInfo() const {
  constexpr LLT S1 = LLT::scalar(1), S32 = LLT::scalar(32),
                S64 = LLT::scalar(64);
  auto Info = std::make_shared<LegalizerInfo>();
  auto FitsRegister = [](const LegalityQuery &Query) {
    return all_of(Query.Types, [](LLT Ty) {
      return !Ty.isVector() && Ty.getSizeInBits() <= 64;
    });
  };
  auto Allow = [&](std::initializer_list<unsigned> Opcodes) {
    for (unsigned Opcode : Opcodes)
      Info->getActionDefinitionsBuilder(Opcode).legalIf(FitsRegister);
  };
  Allow({G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF, G_GLOBAL_VALUE, G_FRAME_INDEX,
         G_PHI, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_SELECT, G_BR, G_BRCOND});
  Allow({G_ZEXT, G_SEXT, G_ANYEXT, G_TRUNC, G_INTTOPTR, G_PTRTOINT, G_PTR_ADD,
         G_LOAD, G_STORE});
  Allow({G_FADD, G_FSUB, G_FMUL, G_FMA, G_FNEG, G_FABS, G_FFLOOR, G_FCEIL,
         G_INTRINSIC_TRUNC, G_FRINT, G_FCMP, G_FPEXT, G_FPTRUNC, G_FPTOSI,
         G_FPTOUI, G_SITOFP, G_UITOFP});
  Allow({G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_FSHR, G_BITREVERSE, G_CTPOP,
         G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF});

  Info->getActionDefinitionsBuilder({G_ADD, G_SUB, G_MUL})
      .legalFor({S32, S64})
      .minScalar(0, S32);
  Info->getActionDefinitionsBuilder({G_AND, G_OR, G_XOR})
      .legalFor({S1, S32, S64})
      .minScalar(0, S32);
  Info->getActionDefinitionsBuilder({G_SHL, G_LSHR, G_ASHR})
      .legalFor({{S32, S32}, {S64, S32}})
      .clampScalar(1, S32, S32)
      .minScalar(0, S32);
  Info->getActionDefinitionsBuilder(G_ICMP).minScalar(1, S32).legalIf(
      FitsRegister);
  Info->getActionDefinitionsBuilder(G_SEXT_INREG).lower();
  Info->getLegacyLegalizerInfo().computeTables();
  return Info;
}
