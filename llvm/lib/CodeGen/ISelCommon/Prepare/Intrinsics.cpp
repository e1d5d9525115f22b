// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the intrinsics that are plain IR on every CPU target, and those that
// SelectionDAG's legalizer cannot expand for every type.

#include "../IntrinsicRules.h"
#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

/// The frame pointer addresses a record of the caller's frame pointer and the
/// return address.
static Value *walkFrames(IRBuilderBase &B, const Value *Depth) {
  Value *Frame =
      B.CreateIntrinsic(Intrinsic::frameaddress, B.getPtrTy(), B.getInt32(0));
  for (uint64_t N = cast<ConstantInt>(Depth)->getZExtValue(); N != 0; --N)
    Frame = B.CreateLoad(B.getPtrTy(), Frame);
  return Frame;
}

/// IEEE 754-2019's minimum and maximum: a NaN wins, and -0 is less than +0.
static Value *expandMinMax(IRBuilderBase &B, Value *L, Value *R, bool IsMax) {
  Type *Ty = L->getType();
  Type *Bits = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  Value *Merged =
      B.CreateBinOp(IsMax ? Instruction::And : Instruction::Or,
                    B.CreateBitCast(L, Bits), B.CreateBitCast(R, Bits));
  Value *Ordered = B.CreateSelect(
      IsMax ? B.CreateFCmpOGT(L, R) : B.CreateFCmpOLT(L, R), L, R);
  Ordered = B.CreateSelect(B.CreateFCmpOEQ(L, R), B.CreateBitCast(Merged, Ty),
                           Ordered);
  return B.CreateSelect(B.CreateFCmpUNO(L, R), ConstantFP::getQNaN(Ty),
                        Ordered);
}

/// Goes a word at a time, since no routine divides the widest integers.
static Value *reduceModuloWidth(IRBuilderBase &B, Value *V) {
  unsigned Bits = V->getType()->getIntegerBitWidth();
  if (isPowerOf2_32(Bits))
    return B.CreateAnd(V, Bits - 1);
  if (Bits <= 64)
    return B.CreateURem(V, B.getIntN(Bits, Bits));
  Value *Rest = B.getInt64(0);
  for (int Low = int(alignDown(Bits - 1, 32)); Low >= 0; Low -= 32) {
    Value *Word = B.CreateTrunc(B.CreateLShr(V, Low), B.getInt32Ty());
    Word = B.CreateZExt(Word, B.getInt64Ty());
    Rest =
        B.CreateURem(B.CreateOr(B.CreateShl(Rest, 32), Word), B.getInt64(Bits));
  }
  return B.CreateZExt(Rest, V->getType());
}

Value *isel::expandFunnelShift(IRBuilderBase &B, const IntrinsicInst &I) {
  Value *High = I.getOperand(0), *Low = I.getOperand(1);
  bool Left = I.getIntrinsicID() == Intrinsic::fshl;
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (Bits == 1)
    return Left ? High : Low;

  Value *By = reduceModuloWidth(B, I.getOperand(2));
  if (auto *Known = dyn_cast<ConstantInt>(By)) {
    uint64_t Up = Left ? Known->getZExtValue() : Bits - Known->getZExtValue();
    if (Known->isZero())
      return Left ? High : Low;
    Value *Upper = B.CreateShl(High, Up);
    return B.CreateOr(Upper, B.CreateLShr(Low, Bits - Up));
  }
  // The other operand moves in two steps, neither as wide as the type.
  Value *Rest = B.CreateSub(B.getIntN(Bits, Bits - 1), By);
  Value *Upper =
      Left ? B.CreateShl(High, By) : B.CreateShl(B.CreateShl(High, 1), Rest);
  return B.CreateOr(Upper, Left ? B.CreateLShr(B.CreateLShr(Low, 1), Rest)
                                : B.CreateLShr(Low, By));
}

/// SelectionDAG would reduce the amount with a division that it lacks.
static bool isOddWideFunnelShift(const IntrinsicInst &I) {
  unsigned Bits = I.getType()->getScalarSizeInBits();
  return is_contained({Intrinsic::fshl, Intrinsic::fshr}, I.getIntrinsicID()) &&
         Bits > 64 && !isPowerOf2_32(Bits);
}

static StringRef getRegisterName(const IntrinsicInst &I) {
  const Metadata *Node = cast<MetadataAsValue>(I.getOperand(0))->getMetadata();
  return cast<MDString>(cast<MDNode>(Node)->getOperand(0))->getString();
}

static bool namesStackPointer(const IntrinsicInst &I,
                              const CommonTargetLowering &TLI) {
  const TargetSubtargetInfo *ST =
      TLI.getTargetMachine().getSubtargetImpl(*I.getFunction());
  std::string Code = ("{" + getRegisterName(I) + "}").str();
  return TLI.getRegForInlineAsmConstraint(ST->getRegisterInfo(), Code,
                                          MVT::Other)
             .first == TLI.getStackPointerRegisterToSaveRestore();
}

std::string isel::expandPreparedIntrinsic(IntrinsicInst &I,
                                          const CommonTargetLowering &TLI) {
  Intrinsic::ID ID = I.getIntrinsicID();
  if ((getIntrinsicRule(ID).Kind != IntrinsicRule::Prepared &&
       !isOddWideFunnelShift(I)) ||
      TLI.supportsIntrinsic(ID))
    return {};
  IRBuilder<> B(&I);
  Value *Result = nullptr;
  switch (ID) {
  case Intrinsic::frameaddress:
    Result = walkFrames(B, I.getOperand(0));
    break;
  case Intrinsic::returnaddress:
    Result = B.CreateLoad(
        I.getType(),
        B.CreateConstGEP1_32(I.getType(), walkFrames(B, I.getOperand(0)), 1));
    break;
  case Intrinsic::vacopy: {
    Type *List = ArrayType::get(B.getPtrTy(), TLI.savesUnnamedApart() ? 3 : 1);
    B.CreateStore(B.CreateLoad(List, I.getOperand(1)), I.getOperand(0));
    break;
  }
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
    if (!namesStackPointer(I, TLI))
      return ("reading the register '" + getRegisterName(I) +
              "' is not supported")
          .str();
    Result = B.CreatePtrToInt(B.CreateStackSave(), I.getType());
    break;
  case Intrinsic::clear_cache:
    B.CreateCall(I.getModule()->getOrInsertFunction("__clear_cache",
                                                    I.getFunctionType()),
                 {I.getOperand(0), I.getOperand(1)});
    break;
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    if (I.getType()->isVectorTy())
      return "a funnel shift of lanes this wide is not supported";
    Result = expandFunnelShift(B, I);
    break;
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    Result = expandMinMax(B, I.getOperand(0), I.getOperand(1),
                          ID == Intrinsic::maximum);
    break;
  case Intrinsic::canonicalize:
    // Without flushing to zero, only a signalling NaN is not canonical.
    Result = B.CreateSelect(B.CreateFCmpUNO(I.getOperand(0), I.getOperand(0)),
                            ConstantFP::getQNaN(I.getType()), I.getOperand(0));
    break;
  default:
    // va_end does nothing, and a target with no cycle counter reads zero.
    if (!I.getType()->isVoidTy())
      Result = Constant::getNullValue(I.getType());
  }
  if (Result)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
  return {};
}
