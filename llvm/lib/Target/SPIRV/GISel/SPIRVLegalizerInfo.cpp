// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's legal operations. The IR legalizer has removed the types that
// SPIR-V lacks; what the translator adds is lowered here.

#include "SPIRVSubtarget.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace TargetOpcode;

std::shared_ptr<LegalizerInfo> SPIRVSubtarget::createLegalizerInfo() const {
  auto Info = std::make_shared<LegalizerInfo>();
  auto HasClasses = [&TLI = *getTargetLowering()](const LegalityQuery &Query) {
    return all_of(Query.Types, [&](LLT Ty) {
      MVT VT = getMVTForLLT(Ty);
      return VT.isValid() && TLI.isTypeLegal(VT);
    });
  };
  auto Allow = [&](std::initializer_list<unsigned> Opcodes) {
    for (unsigned Opcode : Opcodes)
      Info->getActionDefinitionsBuilder(Opcode).legalIf(HasClasses);
  };

  Allow({G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF, G_GLOBAL_VALUE, G_FRAME_INDEX,
         G_PHI, G_FREEZE, G_CONSTANT_FOLD_BARRIER, G_SELECT, G_ICMP, G_FCMP});
  Allow({G_ADD, G_SUB, G_MUL, G_SDIV, G_UDIV, G_SREM, G_UREM, G_AND, G_OR,
         G_XOR, G_SHL, G_LSHR, G_ASHR, G_CTPOP, G_PTR_ADD});
  Allow({G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FREM, G_FNEG});
  Allow({G_ZEXT, G_SEXT, G_ANYEXT, G_TRUNC, G_BITCAST, G_INTTOPTR, G_PTRTOINT,
         G_FPEXT, G_FPTRUNC, G_FPTOSI, G_FPTOUI, G_SITOFP, G_UITOFP});
  Allow({G_BUILD_VECTOR, G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT,
         G_SHUFFLE_VECTOR});
  Allow({G_BR, G_BRCOND, G_JUMP_TABLE, G_BRJT});
  Allow({G_LOAD, G_STORE, G_FENCE, G_ATOMIC_CMPXCHG});
  for (const SPIRV::AtomicUpdate &Update : SPIRV::getAtomicUpdates())
    Allow({Update.GenericOpcode});
  Info->getActionDefinitionsBuilder(
          {G_SEXT_INREG, G_ATOMIC_CMPXCHG_WITH_SUCCESS})
      .lower();
  Info->getLegacyLegalizerInfo().computeTables();
  return Info;
}
