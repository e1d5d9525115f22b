// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Arithmetic, comparisons, choices and conversions, a register at a time.

#include "MVE/ARMVectorLowering.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::ARM::Family;
using namespace llvm::PatternMatch;

bool VectorLowering::mayFlush(const Instruction &I) const {
  return ARMTargetLowering::mayFlush(F, I.hasAllowReciprocal());
}

Value *VectorLowering::shift(unsigned Opcode, Value *Reg, Value *Amounts,
                             Packing Pack) {
  bool GoesLeft = Opcode == Instruction::Shl,
       Signed = Opcode == Instruction::AShr;
  Value *By = B.findScalar(Amounts, Pack.Width);
  if (auto *Known = dyn_cast_or_null<ConstantInt>(By))
    return Known->isZero() || Known->uge(Pack.Bits)
               ? Reg
               : B.op(findMember(GoesLeft ? qVSHLi
                                 : Signed ? qVSHRis
                                          : qVSHRiu,
                                 Pack.Width),
                      {Reg, By});
  // Only the lowest byte of an amount counts.
  if (By)
    return B.call(findMember(Signed ? qVSHLrs : qVSHLru, Pack.Width),
                  {Reg, GoesLeft ? By : B.CreateNeg(By)});
  return B.op(
      findMember(Signed ? qVSHLs : qVSHLu, Pack.Width),
      {Reg, GoesLeft ? Amounts : B.op(findMember(qVNEG, Pack.Width), Amounts)});
}

/// Register \p Index of a sum, if one instruction can also make the product in
/// it.
Value *VectorLowering::findProductSum(Instruction &I, unsigned Index) {
  unsigned Width = pack(&I).Width;
  Value *X = nullptr, *Y = nullptr, *Sum = nullptr;
  auto Reg = [&](Value *V) { return B.get(V).Regs[Index]; };
  if (match(&I,
            m_c_Add(m_OneUse(m_Mul(m_Value(X), m_Value(Y))), m_Value(Sum)))) {
    for (auto [Vector, Other] : {std::pair(X, Y), std::pair(Y, X)})
      if (Value *Scalar = B.findScalar(Reg(Other), Width))
        return B.call(findMember(qVMLA, Width),
                      {Reg(Sum), Reg(Vector), Scalar});
    Value *Scalar = B.findScalar(Reg(Sum), Width);
    return Scalar ? B.call(findMember(qVMLAS, Width), {Reg(X), Reg(Y), Scalar})
                  : nullptr;
  }

  Instruction *Product = nullptr;
  auto IsProduct = m_CombineAnd(m_OneUse(m_FMul(m_Value(X), m_Value(Y))),
                                m_Instruction(Product));
  bool Subtracts = match(&I, m_FSub(m_Value(Sum), IsProduct));
  if (Subtracts || match(&I, m_c_FAdd(IsProduct, m_Value(Sum)))) {
    if (!I.hasAllowContract() || !Product->hasAllowContract())
      return nullptr;
  } else if (match(&I, m_Intrinsic<Intrinsic::fma>()) ||
             match(&I, m_Intrinsic<Intrinsic::fmuladd>())) {
    X = I.getOperand(0), Y = I.getOperand(1), Sum = I.getOperand(2);
    Subtracts = match(X, m_FNeg(m_Value(X))) != match(Y, m_FNeg(m_Value(Y)));
  } else {
    return nullptr;
  }
  if (Value *Scalar = Subtracts || isa<Constant>(Sum)
                          ? nullptr
                          : B.findScalar(Reg(Sum), Width))
    return B.call(findMember(qVFMAS, Width, true), {Reg(X), Reg(Y), Scalar});
  return B.call(findMember(Subtracts ? qVFMS : qVFMA, Width, true),
                {Reg(Sum), Reg(X), Reg(Y)});
}

bool VectorLowering::lowerLanewise(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : 0;
  Packing Pack = pack(&I);
  auto Map = [&](unsigned Opcode, ArrayRef<Value *> Sources) {
    Registers Regs = B.get(Sources[0]).Regs;
    for (auto [Index, Reg] : enumerate(Regs))
      Reg = Sources.size() == 1
                ? B.op(Opcode, Reg)
                : B.op(Opcode, {Reg, B.get(Sources[1]).Regs[Index]});
    return define(I, Regs);
  };
  if (ID == Intrinsic::bswap)
    return Map(findMember(Pack.Bits == 16   ? qVREV16
                          : Pack.Bits == 32 ? qVREV32
                                            : qVREV64,
                          8),
               I.getOperand(0));
  std::optional<Lanewise> Form =
      Lanewise::find(I.getOpcode(), ID, I.getType(), ST);
  if (!Form || (Form->Flushes && !mayFlush(I)))
    return false;

  Value *X = nullptr, *Y = nullptr;
  if (match(&I, m_Not(m_Value(X))))
    return Map(qVMVN, X);
  if (match(&I, m_Neg(m_Value(X))))
    return Map(findMember(qVNEG, Pack.Width), X);
  if (match(&I, m_c_And(m_Value(X), m_Not(m_Value(Y)))))
    return Map(qVBIC, {X, Y});
  if (match(&I, m_c_Or(m_Value(X), m_Not(m_Value(Y)))))
    return Map(qVORN, {X, Y});

  SmallVector<Registers, 3> Sources;
  for (Value *Op : I.operands())
    if (Op->getType()->isVectorTy())
      Sources.push_back(B.get(
          Op, I.isShift() && !Sources.empty() ? Filling::Any : Form->Needs));
  Registers Regs = Sources[0];
  for (auto [Index, Reg] : enumerate(Regs)) {
    if (I.isShift())
      Reg = shift(I.getOpcode(), Reg, Sources[1][Index], Pack);
    else if (ID == Intrinsic::bitreverse)
      Reg = B.op(Form->Opcode, {Reg, B.getInt32(Pack.Bits)});
    else if (Value *Fused = findProductSum(I, Index))
      Reg = Fused;
    else
      Reg = Sources.size() == 1 ? B.op(Form->Opcode, Reg)
                                : B.op(Form->Opcode, {Reg, Sources[1][Index]});
  }
  // The magnitude of the least number has no room for its sign.
  return define(I, Regs, ID == Intrinsic::abs ? Filling::Zeros : Form->Needs);
}

Value *VectorLowering::compare(CmpInst::Predicate Predicate, Value *L, Value *R,
                               unsigned Width) {
  using P = CmpInst::Predicate;
  constexpr std::pair<P, unsigned> Tests[] = {
      {P::ICMP_EQ, qVCMPeq},  {P::ICMP_NE, qVCMPne},  {P::ICMP_UGE, qVCMPcs},
      {P::ICMP_UGT, qVCMPhi}, {P::ICMP_SGE, qVCMPge}, {P::ICMP_SLT, qVCMPlt},
      {P::ICMP_SGT, qVCMPgt}, {P::ICMP_SLE, qVCMPle}, {P::FCMP_OEQ, qVCMPeq},
      {P::FCMP_UNE, qVCMPne}, {P::FCMP_OGE, qVCMPge}, {P::FCMP_ULT, qVCMPlt},
      {P::FCMP_OGT, qVCMPgt}, {P::FCMP_ULE, qVCMPle}};
  for (bool Swaps : {false, true})
    for (auto [Own, Kin] : Tests)
      if (Own == (Swaps ? CmpInst::getSwappedPredicate(Predicate) : Predicate))
        return B.call(findMember(Kin, Width, CmpInst::isFPPredicate(Own)),
                      {Swaps ? R : L, Swaps ? L : R});
  if (Predicate == P::FCMP_FALSE)
    return B.getInt32(0);
  if (Predicate != P::FCMP_ONE && Predicate != P::FCMP_ORD)
    return B.call(
        qVPNOT, compare(CmpInst::getInversePredicate(Predicate), L, R, Width));
  Value *Above = compare(Predicate == P::FCMP_ONE ? P::FCMP_OGT : P::FCMP_OGE,
                         L, R, Width);
  return B.CreateOr(Above, compare(P::FCMP_OLT, L, R, Width));
}

bool VectorLowering::lowerComparison(CmpInst &I) {
  Packing Pack = pack(I.getOperand(0));
  Type *Lane = I.getOperand(0)->getType()->getScalarType();
  if (Pack.isMask() || Pack.Width == 64 ||
      (isa<FCmpInst>(I) &&
       !(ST.hasFeature(FeatureMVEFloat) && Pack.isFull() &&
         (Lane->isHalfTy() || (Lane->isFloatTy() && mayFlush(I))))))
    return false;
  Filling Above = I.isSigned() ? Filling::Signs : Filling::Zeros;
  Registers Regs = B.get(I.getOperand(0), Above),
            Others = B.get(I.getOperand(1), Above);
  for (auto [Reg, Other] : zip_equal(Regs, Others))
    Reg = compare(I.getPredicate(), Reg, Other, Pack.Width);
  return define(I, Regs);
}

/// The instruction that made \p Reg of \p Source, if it could as well be made
/// here under a predicate.
static std::optional<Beats> findCoverable(Value *Source, Value *Reg,
                                          VectorBuilder &B) {
  std::optional<Beats> Def = Beats::of(Reg, B.ST);
  return Def && !Def->Mask && Source->hasOneUse() &&
                 isBeatwise(B.ST.getInstrInfo()->get(Def->Opcode)) &&
                 cast<CallInst>(Reg)->getParent() == B.GetInsertBlock() &&
                 cast<CallInst>(Reg)->doesNotAccessMemory()
             ? Def
             : std::nullopt;
}

bool VectorLowering::lowerMaskLogic(Instruction &I) {
  Value *X = nullptr, *Y = nullptr;
  if (match(&I, m_Not(m_Value(X)))) {
    Registers Regs = B.get(X).Regs;
    for (Value *&Reg : Regs)
      Reg = B.call(qVPNOT, Reg);
    return define(I, Regs);
  }
  bool IsAnd = match(&I, m_LogicalAnd(m_Value(X), m_Value(Y))),
       IsOr = !IsAnd && match(&I, m_LogicalOr(m_Value(X), m_Value(Y)));
  if (!IsAnd && !IsOr && !match(&I, m_Xor(m_Value(X), m_Value(Y))))
    return false;
  Held First = B.get(X);
  Registers Others = B.getMasks(Y, First.Width);
  for (auto [Reg, Other] : zip_equal(First.Regs, Others)) {
    // A count of lanes is best left as the predicate, which a loop may absorb.
    auto FindTest = [&](Value *Source, Value *Mask) {
      std::optional<Beats> Test =
          IsAnd ? findCoverable(Source, Mask, B) : std::nullopt;
      return Test && Test->Operands[0]->getType()->isVectorTy() ? Test
                                                                : std::nullopt;
    };
    if (std::optional<Beats> Test = FindTest(Y, Other))
      Reg = B.call(Test->Opcode, Test->Operands, Reg);
    else if ((Test = FindTest(X, Reg)))
      Reg = B.call(Test->Opcode, Test->Operands, Other);
    else
      Reg = B.CreateBinOp(IsAnd  ? Instruction::And
                          : IsOr ? Instruction::Or
                                 : Instruction::Xor,
                          Reg, Other);
  }
  return define(I, First.Regs);
}

bool VectorLowering::lowerSelect(SelectInst &I) {
  Packing Pack = pack(&I);
  Value *Condition = I.getCondition();
  if (Pack.isMask())
    return Condition->getType()->isVectorTy() && lowerMaskLogic(I);
  Registers Regs = B.get(I.getTrueValue()).Regs,
            Others = B.get(I.getFalseValue()).Regs;
  Registers Masks = Condition->getType()->isVectorTy()
                        ? B.getMasks(Condition, Pack.Width)
                        : Registers();
  for (auto [Index, Reg, Other] : enumerate(Regs, Others)) {
    std::optional<Beats> Def = findCoverable(I.getTrueValue(), Reg, B);
    if (Masks.empty()) {
      Reg = B.CreateSelect(Condition, Reg, Other);
    } else if (Def && Def->Opcode != qVPSEL &&
               (isa<UndefValue>(Def->Operands[0]) ||
                Def->Operands[0] == Other)) {
      Def->Operands[0] = Other;
      Reg = B.call(Def->Opcode, Def->Operands, Masks[Index]);
    } else {
      Reg = B.choose(Masks[Index], Reg, Other);
    }
  }
  return define(I, Regs);
}

/// Whether \p Mask takes every other lane from \p First on.
static bool takesEveryOther(ArrayRef<int> Mask, int First) {
  return all_of(enumerate(Mask), [&](auto Lane) {
    return Lane.value() == First + 2 * int(Lane.index());
  });
}

bool VectorLowering::lowerExtension(Instruction &I) {
  Value *Source = I.getOperand(0), *Pairs = nullptr;
  Packing From = pack(Source), To = pack(&I);
  bool Signed = isa<SExtInst>(I);
  Filling Above = Signed ? Filling::Signs : Filling::Zeros;
  if (To.Width == 64)
    return false;
  if (From.isMask()) {
    Registers Regs = B.getMasks(Source, To.Width);
    for (Value *&Reg : Regs)
      Reg = B.choose(Reg, B.splat(B.getInt32(Signed ? -1 : 1), To.Width),
                     B.splat(B.getInt32(0), To.Width));
    return define(I, Regs, Above);
  }
  if (ArrayRef<int> Mask;
      match(Source, m_Shuffle(m_Value(Pairs), m_Value(), m_Mask(Mask))) &&
      Pairs->getType()->getPrimitiveSizeInBits() == 128 &&
      To.Width == 2 * From.Bits && To.countRegisters() == 1)
    for (int Top : {0, 1})
      if (takesEveryOther(Mask, Top))
        return define(I,
                      {B.op(findMember(Top      ? (Signed ? qVMOVL1s : qVMOVL1u)
                                       : Signed ? qVMOVL0s
                                                : qVMOVL0u,
                                       From.Bits),
                            B.get(Pairs).Regs)},
                      Above);
  return define(I, B.get(Source, To.Width, Above), Above);
}

bool VectorLowering::lowerTruncation(Instruction &I) {
  Value *Source = I.getOperand(0), *Bottom = nullptr, *Top = nullptr;
  Packing From = pack(Source), To = pack(&I);
  if (From.Width == 64)
    return false;
  if (To.isMask()) {
    Registers Regs = B.get(Source).Regs;
    for (Value *&Reg : Regs)
      Reg = B.call(findMember(qVCMPner, From.Width),
                   {B.op(qVAND, {Reg, B.splat(B.getInt32(1), From.Width)}),
                    B.getInt32(0)});
    return define(I, Regs);
  }
  if (ArrayRef<int> Mask;
      match(Source, m_Shuffle(m_Value(Bottom), m_Value(Top), m_Mask(Mask))) &&
      Bottom->getType()->getPrimitiveSizeInBits() == 128 &&
      From.Bits == 2 * To.Bits &&
      Mask == ArrayRef<int>(createInterleaveMask(128 / From.Bits, 2)))
    return define(I, {B.call(findMember(qVMOVN1, To.Bits),
                             {B.get(Bottom).Regs[0], B.get(Top).Regs[0]})});
  return define(I, B.get(Source, To.Width, Filling::Any));
}

// No denormal single makes a difference to any of these.
bool VectorLowering::lowerConversion(Instruction &I) {
  Value *Source = I.getOperand(0);
  Packing From = pack(Source), To = pack(&I);
  unsigned Width = std::max(From.Width, To.Width), Opcode = 0;
  auto IsPlain = [](Value *V) {
    return !V->getType()->getScalarType()->isBFloatTy() && !pack(V).isMask();
  };
  if (!ST.hasFeature(FeatureMVEFloat) || Width == 64 || !IsPlain(Source) ||
      !IsPlain(&I))
    return false;
  bool Signed = isa<SIToFPInst, FPToSIInst>(I);
  if (isa<FPExtInst, FPTruncInst>(I))
    Opcode = isa<FPExtInst>(I) ? qVFROMHALVES0 : qVTOHALVES0;
  else if (isa<SIToFPInst, UIToFPInst>(I) && To.Bits == Width)
    Opcode = findMember(Signed ? qVTOFLOATs : qVTOFLOATu, Width, true);
  else if (isa<FPToSIInst, FPToUIInst>(I) && From.Bits == Width)
    Opcode = findMember(Signed ? qVTOINTs : qVTOINTu, Width, true);
  if (!Opcode)
    return false;
  Registers Regs = B.get(Source, Width,
                         Source->getType()->isFPOrFPVectorTy() ? Filling::Any
                         : Signed                              ? Filling::Signs
                                  : Filling::Zeros);
  for (Value *&Reg : Regs)
    Reg = B.op(Opcode, Reg);
  return define(I, B.resize(Regs, Width, To.Width, false));
}
