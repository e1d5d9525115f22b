// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// FastISel for arithmetic, casts, comparisons and selects.
// Operations on one register come from the target's imported patterns.

#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::isel;

static bool isAlreadyExtended(const Value *V, bool Signed) {
  if (const auto *Arg = dyn_cast<Argument>(V))
    return Signed ? Arg->hasSExtAttr() : Arg->hasZExtAttr();
  return !Signed && isa<LoadInst, CmpInst, ZExtInst>(V);
}

MVT CPUFastISel::getExtendedVT(Type *Ty) const {
  return Ty->isIntegerTy(1) ? WordVT : getRegisterVT(Ty);
}

CPUFastISel::Registers CPUFastISel::getExtended(const Value *V, bool Signed) {
  Type *Ty = V->getType();
  if (!Ty->isIntegerTy() ||
      Ty->getIntegerBitWidth() >= WordVT.getSizeInBits() ||
      (isAlreadyExtended(V, Signed) && getRegisterVT(Ty) == WordVT))
    return getRegs(V);
  if (isa<ConstantInt>(V))
    return keep(Emitter.materialize(getSources(V, Signed)[0]));
  return keep(Emitter.emitExtend(getReg(V), Ty->getIntegerBitWidth(), Signed));
}

SmallVector<Source, 2> CPUFastISel::getSources(const Value *V, bool Signed) {
  SmallVector<Source, 2> Sources;
  if (const auto *Int = dyn_cast<ConstantInt>(V)) {
    uint64_t Bits = Signed ? Int->getSExtValue() : Int->getZExtValue();
    unsigned Width = getExtendedVT(V->getType()).getSizeInBits();
    for (unsigned Low = 0; Low < Int->getBitWidth(); Low += Width)
      Sources.push_back(Source::constant(SignExtend64(Bits >> Low, Width)));
  } else if (isa<ConstantPointerNull, ConstantFP>(V) &&
             cast<Constant>(V)->isNullValue()) {
    Sources.push_back(Source::constant(0));
  } else {
    append_range(Sources, getExtended(V, Signed));
  }
  return Sources;
}

Register CPUFastISel::emitUnary(unsigned Node, MVT From, MVT To,
                                Register Value) {
  Register Result = fastEmit_r(From, To, Node, Value);
  // A conversion may leave an integer among the floating-point registers.
  const TargetRegisterClass *Class = TLI.getRegClassFor(To);
  if (Result && !Class->hasSubClassEq(MRI.getRegClass(Result)))
    return Emitter.copy(Class, Result);
  return Result;
}

Register CPUFastISel::emitBinary(unsigned Node, MVT VT, Register L, Source R) {
  if (R.isImm()) {
    // One word of a doubleword's constant is often all zeros or all ones.
    if (ISD::isBitwiseLogicOp(Node) && R.Imm == (Node == ISD::AND ? -1 : 0))
      return L;
    if (Node == ISD::AND && R.Imm == 0)
      return Emitter.emitConstant(VT, 0);
    if (Register Result = fastEmit_ri(VT, VT, Node, L, R.Imm))
      return Result;
    if (Node == ISD::ADD)
      if (Register Result = fastEmit_ri(VT, VT, ISD::SUB, L, -R.Imm))
        return Result;
    if (Node == ISD::MUL && VT == WordVT && R.Imm > 1 && isPowerOf2_64(R.Imm))
      return emitBinary(ISD::SHL, VT, L, Source::constant(Log2_64(R.Imm)));
  }
  return fastEmit_rr(VT, VT, Node, L, Emitter.materialize(R, VT));
}

/// Whether the high or the low word of the doubleword \p V is plainly zero.
static bool isZeroWord(const Value *V, bool High) {
  const auto *Op = dyn_cast<Instruction>(V);
  if (!Op || Op->getOpcode() != (High ? Instruction::LShr : Instruction::Shl))
    return High && isa<ZExtInst>(V);
  const auto *By = dyn_cast<ConstantInt>(Op->getOperand(1));
  return By && By->uge(32);
}

bool CPUFastISel::selectBinary(const BinaryOperator &I) {
  unsigned Node = TLI.InstructionOpcodeToISD(I.getOpcode());
  const Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  // A single bit can be shifted only by zero.
  if (I.isShift() && I.getType()->isIntegerTy(1))
    return define(I, getRegs(Left));
  if (I.isCommutative() && isa<ConstantInt>(Left))
    std::swap(Left, Right);

  // Junk matters only where it can move down into the result.
  Registers L = Node == ISD::SRL || Node == ISD::SRA
                    ? getExtended(Left, Node == ISD::SRA)
                    : getRegs(Left);
  SmallVector<Source, 2> R;
  if (I.isShift() || isa<ConstantInt>(Right))
    R = getSources(Right, /*Signed=*/Node == ISD::ADD);
  else
    append_range(R, getRegs(Right));

  if (L.size() == 2 && !I.isBitwiseLogicOp()) {
    auto [Low, High] = Emitter.emitPairOperation(Node, L, R);
    return define(I, {Low, High});
  }
  SmallVector<Register, 2> Result;
  bool JoinsWords = Node == ISD::OR && L.size() == 2;
  for (auto [Word, X, Y] : enumerate(L, R)) {
    if (JoinsWords && isZeroWord(Right, Word))
      Result.push_back(X);
    else if (JoinsWords && isZeroWord(Left, Word))
      Result.push_back(Emitter.materialize(Y, WordVT));
    else
      Result.push_back(emitBinary(Node, getRegisterVT(I.getType()), X, Y));
  }
  return Result.back() && define(I, Result);
}

bool CPUFastISel::selectUnary(const Instruction &I, unsigned Node) {
  const Value *Operand = I.getOperand(0);
  Register Result = emitUnary(Node, getValueVT(Operand->getType()),
                              getValueVT(I.getType()), getReg(Operand));
  return Result && define(I, Result);
}

bool CPUFastISel::selectExtension(const CastInst &I) {
  bool Signed = isa<SExtInst>(I);
  Register Low = getExtended(I.getOperand(0), Signed)[0];
  if (getValueVT(I.getType()).bitsLE(WordVT))
    return define(I, Low);
  if (TLI.isTypeLegal(getValueVT(I.getType())))
    return define(I, Emitter.emitWiden(Low, Signed));
  Register High =
      Signed ? emitBinary(ISD::SRA, WordVT, Low,
                          Source::constant(int(WordVT.getSizeInBits()) - 1))
             : Emitter.emitConstant(WordVT, 0);
  return define(I, {Low, High});
}

bool CPUFastISel::selectReinterpret(const CastInst &I) {
  Registers From = getRegs(I.getOperand(0));
  MVT FromVT = getRegisterVT(I.getSrcTy()), ToVT = getRegisterVT(I.getType());
  if (isa<TruncInst>(I)) {
    Register Low =
        FromVT.bitsGT(WordVT) ? Emitter.emitSplit(From[0]).first : From[0];
    return define(I, ToVT == MVT::i1
                         ? Emitter.emitBoolean(Emitter.emitTest(Low, false))
                         : Low);
  }
  if (TRI.getCommonSubClass(TLI.getRegClassFor(FromVT),
                            TLI.getRegClassFor(ToVT)))
    return define(I, From);
  if (FromVT.bitsLT(ToVT))
    return define(I, Emitter.emitJoin(From[0], From[1]));
  if (!FromVT.bitsGT(ToVT)) {
    Register Result = emitUnary(ISD::BITCAST, FromVT, ToVT, From[0]);
    return Result && define(I, Result);
  }
  auto [Low, High] = Emitter.emitSplit(From[0]);
  return define(I, {Low, High});
}

Condition CPUFastISel::emitComparison(const CmpInst &I, bool Invert) {
  CmpInst::Predicate Predicate =
      Invert ? I.getInversePredicate() : I.getPredicate();
  const Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  if (isa<Constant>(Left)) {
    std::swap(Left, Right);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  Registers L = getExtended(Left, I.isSigned());
  return Emitter.emitCompare(Predicate, getExtendedVT(Left->getType()), L,
                             getSources(Right, I.isSigned()));
}

Condition CPUFastISel::emitCondition(const Value *V, bool Invert) {
  if (const auto *Compare = dyn_cast<CmpInst>(V);
      Compare && isFoldedIntoUser(*Compare))
    return emitComparison(*Compare, Invert);
  return Emitter.emitTest(getReg(V), Invert);
}

bool CPUFastISel::selectSelect(const SelectInst &I) {
  Registers IfTrue = getRegs(I.getTrueValue());
  Registers IfFalse = getRegs(I.getFalseValue());
  SmallVector<MVT, 2> VTs;
  getRegisterVTs(I.getType(), VTs);
  Condition Cond = emitCondition(I.getCondition());
  SmallVector<Register, 2> Result;
  for (auto [VT, T, E] : zip_equal(VTs, IfTrue, IfFalse))
    Result.push_back(Emitter.emitSelect(Cond, VT, T, E));
  return define(I, Result);
}
