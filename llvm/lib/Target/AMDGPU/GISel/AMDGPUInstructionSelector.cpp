// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GlobalISel's selector. Arithmetic and conversions come from the patterns,
// which tell the units apart by the bank of the result.

#include "AMDGPUSubtarget.h"
#include "Select/AMDGPUEmitter.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GISelKnownBits.h"
#include "llvm/CodeGen/ISelCommon/Select/InstructionSelectorBase.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"

#define DEBUG_TYPE "amdgpu-isel"

#define GET_REGBANK_DECLARATIONS
#include "AMDGPUGenRegisterBank.inc"

using namespace llvm;
using namespace AMDGPU;

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

class AMDGPUInstructionSelector final : public isel::InstructionSelectorBase {
public:
  explicit AMDGPUInstructionSelector(const AMDGPUSubtarget &STI);

  static const char *getName() { return DEBUG_TYPE; }

private:
  isel::InstrBuilder &createBuilder() override { return B.emplace(*MF); }
  bool selectGeneric(MachineInstr &MI) override;
  bool selectImpl(MachineInstr &I,
                  CodeGenCoverage &CoverageInfo) const override;
  bool selectWide(MachineInstr &MI, unsigned Node);
  bool selectByHand(MachineInstr &MI);

  std::optional<Emitter> B;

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
    : InstructionSelectorBase(STI),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "AMDGPUGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

std::shared_ptr<InstructionSelector>
AMDGPUSubtarget::createInstructionSelector() const {
  return std::make_shared<AMDGPUInstructionSelector>(*this);
}

bool AMDGPUInstructionSelector::selectWide(MachineInstr &MI, unsigned Node) {
  auto [Result, L, R] = MI.getFirst3Regs();
  if (MRI->getType(Result) != LLT::scalar(64))
    return false;
  auto Emit = [&, To = Result](unsigned Which, ArrayRef<Register> Args) {
    return B->emitOperation(To, *findOperation(Which, MVT::i64, MVT::i64),
                            Args);
  };
  if (Node != ISD::MUL)
    return Emit(Node, {L, R});
  for (auto [Value, Factor] : {std::pair(L, R), std::pair(R, L)})
    if (auto Known = isel::findBits(Factor, *MRI); Known && Known->isPowerOf2())
      return Emit(ISD::SHL, {Value, B->emitWord(Known->logBase2())});
  return B->emitProduct(Result, L, R,
                        KB->computeNumSignBits(L) > 32 &&
                            KB->computeNumSignBits(R) > 32);
}

bool AMDGPUInstructionSelector::selectByHand(MachineInstr &MI) {
  auto Reg = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  auto Bits = [&](unsigned Index) -> unsigned {
    return MRI->getType(Reg(Index)).getSizeInBits();
  };
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
    return B->emitConstant(Reg(0), getBits(MI).getSExtValue());
  case G_IMPLICIT_DEF:
    return B->emitConstant(Reg(0), 0);
  case G_GLOBAL_VALUE:
    return B->emit(SYMBOL).add(MI.getOperand(1)).def(Reg(0));
  case G_FRAME_INDEX:
    return B->emit(SLOT).add(MI.getOperand(1)).def(Reg(0));
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
  case G_INTTOPTR:
  case G_PTRTOINT:
    return B->copy(Reg(0), Reg(1));
  case G_ADD:
    return selectWide(MI, ISD::ADD);
  case G_SUB:
    return selectWide(MI, ISD::SUB);
  case G_MUL:
    return selectWide(MI, ISD::MUL);
  case G_AND:
    return selectWide(MI, ISD::AND);
  case G_OR:
    return selectWide(MI, ISD::OR);
  case G_XOR:
    return selectWide(MI, ISD::XOR);
  case G_TRUNC:
    return Bits(0) == 1 ? B->emitLowBit(Reg(0), Reg(1))
                        : B->copy(Reg(0), Reg(1), Bits(1) == 64 ? sub0 : 0);
  case G_ANYEXT:
    if (Bits(1) != 1 && Bits(0) <= 32)
      return B->copy(Reg(0), Reg(1));
    [[fallthrough]];
  case G_ZEXT:
  case G_SEXT:
    return B->emitExtension(Reg(0), Reg(1), Bits(1), MI.getOpcode() == G_SEXT);
  case G_ICMP:
  case G_FCMP:
    return B->emitCompare(
        Reg(0), CmpInst::Predicate(MI.getOperand(1).getPredicate()),
        MI.getOpcode() == G_ICMP ? MVT::getIntegerVT(Bits(2))
                                 : MVT::getFloatingPointVT(Bits(2)),
        Reg(2), Reg(3));
  case G_SELECT:
    return B->emitSelect(Reg(0), Reg(1), Reg(2), Reg(3));
  case G_LOAD:
  case G_STORE:
    B->emitAccess(Reg(0), Emitter::use(Reg(1)), 0, *MI.memoperands_begin());
    return true;
  case G_BRCOND:
    return B->emit(BRANCH_IF).add(MI.getOperand(1)).use(Reg(0)).insert();
  default:
    return false;
  }
}

bool AMDGPUInstructionSelector::selectGeneric(MachineInstr &MI) {
  constrainOperands(MI);
  if (MI.isPHI() || MI.isCopy())
    return becomeCopyLike(MI, MI.isPHI() ? PHI : COPY);
  if (MI.getOpcode() == G_PTR_ADD)
    MI.setDesc(TII.get(G_ADD));
  return finish(MI, selectByHand(MI));
}
