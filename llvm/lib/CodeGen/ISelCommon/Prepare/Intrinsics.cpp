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
  Ordered =
      B.CreateSelect(B.CreateFCmpOEQ(L, R), B.CreateBitCast(Merged, Ty), Ordered);
  return B.CreateSelect(B.CreateFCmpUNO(L, R), ConstantFP::getQNaN(Ty), Ordered);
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
  if (getIntrinsicRule(ID).Kind != IntrinsicRule::Prepared)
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
  case Intrinsic::vacopy:
    B.CreateStore(B.CreateLoad(B.getPtrTy(), I.getOperand(1)), I.getOperand(0));
    break;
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
