// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the intrinsics that are plain IR on every CPU target.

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
       !exceedsSelectors(I)) ||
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
  case Intrinsic::vaend:
    break;
  case Intrinsic::readcyclecounter:
  case Intrinsic::readsteadycounter:
    // A target with no counter reads zero.
    Result = Constant::getNullValue(I.getType());
    break;
  default:
    Result = expandArithmetic(B, I);
  }
  if (Result)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
  return {};
}
