// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's legalizer rules. The IR legalizer leaves only the vectors that
// fit a register and the operations that they have, so what remains is to widen
// bytes and halfwords, and booleans where predicates lack the operation.

#include "HexagonSubtarget.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPULegalizerInfo.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace TargetOpcode;

namespace {

struct HexagonLegalizerInfo : isel::CPULegalizerInfo {
  HexagonLegalizerInfo();
};

} // namespace

HexagonLegalizerInfo::HexagonLegalizerInfo() {
  getActionDefinitionsBuilder({G_CONSTANT, G_IMPLICIT_DEF, G_PHI, G_FREEZE,
                               G_CONSTANT_FOLD_BARRIER, G_SELECT, G_AND, G_OR,
                               G_XOR, G_ADD, G_SUB})
      .legalFor({S1})
      .minScalar(0, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder(G_MUL)
      .customFor({S32, S64})
      .minScalar(0, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder({G_SHL, G_LSHR, G_ASHR})
      .minScalar(0, S32)
      .clampScalar(1, S32, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder(G_SEXT_INREG).legalFor({S32}).lower();
  getActionDefinitionsBuilder(G_ICMP).minScalar(1, S32).alwaysLegal();
  getActionDefinitionsBuilder({G_ZEXT, G_SEXT, G_ANYEXT, G_TRUNC, G_BITCAST,
                               G_BUILD_VECTOR, G_FCONSTANT, G_FCMP, G_BRCOND})
      .alwaysLegal();
  getActionDefinitionsBuilder({G_LOAD, G_STORE, G_ZEXTLOAD, G_SEXTLOAD})
      .lowerIfMemSizeNotByteSizePow2()
      .minScalar(0, S32)
      .alwaysLegal();
  getActionDefinitionsBuilder({G_FPEXT, G_FPTRUNC}).alwaysLegal();
  getLegacyLegalizerInfo().computeTables();
}

std::shared_ptr<LegalizerInfo> HexagonSubtarget::createLegalizerInfo() const {
  return std::make_shared<HexagonLegalizerInfo>();
}
