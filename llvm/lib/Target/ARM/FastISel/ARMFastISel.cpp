// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARM's FastISel: the shared walk, the imported patterns, and the folds that
// are particular to ARM.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Select/ARMEmitter.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

class ARMFastISel final : public isel::CPUFastISel {
public:
  explicit ARMFastISel(FunctionLoweringInfo &Info)
      : CPUFastISel(Info), Subtarget(&Info.MF->getSubtarget<ARMSubtarget>()) {}

private:
  using Operand = ARM::VectorSelector::Operand;

  bool fastSelectInstruction(const Instruction *I) override;
  Operand getOperand(const Value *V);
  bool selectLane(const Instruction &I, ARM::VectorSelector &Vectors);
  bool selectVector(const Instruction &I);
  bool selectHalf(const IntrinsicInst &I);

#include "ARMGenFastISel.inc"

  // TableGen writes this only if some pattern takes any immediate at all.
  unsigned fastEmit_ri(MVT VT, MVT ResultVT, unsigned Node, unsigned Reg,
                       uint64_t Imm) override {
    unsigned Result = 0;
    if (Predicate_shift_amount(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_shift_amount(VT, ResultVT, Node, Reg, Imm);
    if (!Result && Predicate_low_imm3(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_low_imm3(VT, ResultVT, Node, Reg, Imm);
    if (!Result && Predicate_low_imm8(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_low_imm8(VT, ResultVT, Node, Reg, Imm);
    if (!Result && Predicate_mod_imm(int64_t(Imm)))
      Result = fastEmit_ri_Predicate_mod_imm(VT, ResultVT, Node, Reg, Imm);
    return Result;
  }

  const ARMSubtarget *Subtarget;
};

} // namespace

ARMFastISel::Operand ARMFastISel::getOperand(const Value *V) {
  const auto *Known = dyn_cast<Constant>(V);
  MVT VT = getRegisterVT(V->getType());
  if (Known && !V->getType()->isPointerTy())
    return {VT, 0, isel::getConstantBits(*Known, DL)};
  return {VT, getReg(V)};
}

/// A lane of 64 bits travels as a double does.
bool ARMFastISel::selectLane(const Instruction &I,
                             ARM::VectorSelector &Vectors) {
  Operand Vector = getOperand(I.getOperand(0));
  unsigned Lane =
      cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1))->getZExtValue();
  if (isa<InsertElementInst>(I)) {
    Registers Scalar = getRegs(I.getOperand(1));
    Register Whole =
        Scalar.size() == 2 ? Emitter.emitJoin(Scalar[0], Scalar[1]) : Scalar[0];
    return define(
        I,
        Register(Vectors.insert(
            Vector, {getRegisterVT(I.getOperand(1)->getType()), Whole}, Lane)));
  }
  Register Scalar = Vectors.extract(Vector, Lane, getRegisterVT(I.getType()));
  if (!I.getType()->isIntegerTy(64))
    return define(I, Scalar);
  auto [Low, High] = Emitter.emitSplit(Scalar);
  return define(I, {Low, High});
}

/// Takes the vector operations that the patterns cannot describe.
bool ARMFastISel::selectVector(const Instruction &I) {
  ARM::MachineVectorSelector Vectors(Emitter);
  auto Op = [&](unsigned Index) { return getOperand(I.getOperand(Index)); };
  auto Define = [&](Register Result) { return define(I, Result); };
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return selectLane(I, Vectors);
  if (!I.getType()->isVectorTy())
    return false;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return Define(Vectors.shuffle(Op(0), Op(1), Shuffle->getShuffleMask()));
  if (I.isShift())
    return Define(
        Vectors.shift(TLI.InstructionOpcodeToISD(I.getOpcode()), Op(0), Op(1)));
  // The extension that follows each comparison then has nothing to do.
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return Define(Vectors.compare(Compare->getPredicate(), Op(0), Op(1)));
  if (isa<SExtInst>(I) && isa<CmpInst>(I.getOperand(0)))
    return Define(getReg(I.getOperand(0)));
  return isa<TruncInst, ZExtInst, SExtInst>(I) &&
         Define(fastEmit_r(Op(0).VT, getValueVT(I.getType()),
                           TLI.InstructionOpcodeToISD(I.getOpcode()),
                           getReg(I.getOperand(0))));
}

bool ARMFastISel::selectHalf(const IntrinsicInst &I) {
  auto &Own = static_cast<ARMEmitter &>(Emitter);
  if (I.getIntrinsicID() == Intrinsic::convert_from_fp16)
    return define(I, Own.emitFromHalf(getReg(I.getOperand(0))));
  return I.getIntrinsicID() == Intrinsic::convert_to_fp16 &&
         define(I, Own.emitToHalf(getReg(I.getOperand(0)),
                                  I.getOperand(0)->getType()->isDoubleTy()));
}

/// Takes the operations with a constant that only another instruction can hold.
/// TableGen gives FastISel no pattern that transforms or reorders its operands.
bool ARMFastISel::fastSelectInstruction(const Instruction *I) {
  if (Subtarget->hasVectors() && selectVector(*I))
    return true;
  if (const auto *Call = dyn_cast<IntrinsicInst>(I))
    return selectHalf(*Call);
  if (!I->isBinaryOp() || !I->getType()->isIntegerTy(32) ||
      Subtarget->isThumb1())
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

std::unique_ptr<isel::FastISelWalk>
ARM::createFastISel(FunctionLoweringInfo &Info) {
  return std::make_unique<ARMFastISel>(Info);
}
