// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's FastISel: the shared walk, the imported patterns, and the folds that
// are particular to ARM.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/FastISelBase.h"

using namespace llvm;

namespace {

class ARMFastISel final : public isel::FastISelBase {
public:
  explicit ARMFastISel(FunctionLoweringInfo &Info)
      : FastISelBase(Info), Subtarget(&Info.MF->getSubtarget<ARMSubtarget>()) {}

private:
  bool fastSelectInstruction(const Instruction *I) override;

#include "ARMGenFastISel.inc"

  // TableGen writes this only if some pattern takes any immediate at all.
  unsigned fastEmit_ri(MVT VT, MVT ResultVT, unsigned Node, unsigned Reg,
                       uint64_t Imm) override {
    unsigned Result = 0;
    if (Predicate_shift_amount(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_shift_amount(VT, ResultVT, Node, Reg, Imm);
    if (!Result && Predicate_mod_imm(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_mod_imm(VT, ResultVT, Node, Reg, Imm);
    return Result;
  }

  const ARMSubtarget *Subtarget;
};

} // namespace

/// Takes the operations with a constant that only another instruction can hold.
/// TableGen gives FastISel no pattern that transforms or reorders its operands.
bool ARMFastISel::fastSelectInstruction(const Instruction *I) {
  if (!I->isBinaryOp() || !I->getType()->isIntegerTy(32))
    return false;
  bool IsSub = I->getOpcode() == Instruction::Sub;
  const auto *Known = dyn_cast<ConstantInt>(I->getOperand(IsSub ? 0 : 1));
  if (!Known)
    return false;
  auto Select = [&](unsigned Opcode, int64_t Imm) {
    return ARM::isModifiedImm(Imm) &&
           define(*I, Emitter.emit(Opcode)
                          .use(getReg(I->getOperand(IsSub)))
                          .imm(Imm)
                          .def());
  };
  if (IsSub)
    return Select(ARM::RSBri, Known->getSExtValue());
  if (I->getOpcode() == Instruction::And)
    return Select(ARM::BICri, ~Known->getSExtValue());
  return I->getOpcode() == Instruction::Xor && Known->isMinusOne() &&
         define(*I,
                Emitter.emit(ARM::MVNr).use(getReg(I->getOperand(0))).def());
}

std::unique_ptr<isel::FastISelBase>
llvm::createARMFastISel(FunctionLoweringInfo &Info) {
  return std::make_unique<ARMFastISel>(Info);
}
