// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the intrinsics that are plain IR on every CPU target.

#include "../IntrinsicRules.h"
#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/InlineAsm.h"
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

/// Reads or writes a global register variable. The move is inline assembly,
/// because the allocator takes a callee to leave the register as it was.
static std::string accessRegister(IRBuilderBase &B, IntrinsicInst &I,
                                  const CommonTargetLowering &TLI) {
  const Metadata *Node = cast<MetadataAsValue>(I.getOperand(0))->getMetadata();
  StringRef Name =
      cast<MDString>(cast<MDNode>(Node)->getOperand(0))->getString();
  const TargetSubtargetInfo *ST =
      TLI.getTargetMachine().getSubtargetImpl(*I.getFunction());
  Register Reg =
      TLI.getRegForInlineAsmConstraint(ST->getRegisterInfo(),
                                       ("{" + Name + "}").str(), MVT::Other)
          .first;
  bool Writes = I.getType()->isVoidTy();
  Type *Ty = Writes ? I.getOperand(1)->getType() : I.getType();
  bool IsStack = Reg && Reg == TLI.getStackPointerRegisterToSaveRestore();
  std::string Text = Ty->isIntegerTy(32) ? TLI.getAsmMove(Reg, Writes) : "";
  if (IsStack && Writes) {
    B.CreateStackRestore(B.CreateIntToPtr(I.getOperand(1), B.getPtrTy()));
  } else if (IsStack) {
    I.replaceAllUsesWith(B.CreatePtrToInt(B.CreateStackSave(), Ty));
  } else if (Text.empty()) {
    return ((Writes ? "writing" : "reading") + (" the register '" + Name) +
            "' is not supported; it has to be a reserved register of 32 bits")
        .str();
  } else if (Writes) {
    B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), Ty, false),
                                Text, "r", /*hasSideEffects=*/true),
                 I.getOperand(1));
  } else {
    I.replaceAllUsesWith(B.CreateCall(InlineAsm::get(
        FunctionType::get(Ty, false), Text, "=r", /*hasSideEffects=*/true)));
  }
  I.eraseFromParent();
  return {};
}

/// Makes a trap the call that -ftrap-function asks for.
static void callForTrap(IntrinsicInst &I, StringRef Name) {
  FunctionCallee Handler =
      I.getModule()->getOrInsertFunction(Name, I.getFunctionType());
  CallInst *Call =
      IRBuilder<>(&I).CreateCall(Handler, SmallVector<Value *, 1>(I.args()));
  if (I.arg_size())
    Call->addParamAttr(0, Attribute::ZExt);
  I.eraseFromParent();
}

std::string isel::expandPreparedIntrinsic(IntrinsicInst &I,
                                          const CommonTargetLowering &TLI) {
  Intrinsic::ID ID = I.getIntrinsicID();
  if (is_contained(
          {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}, ID) &&
      I.hasFnAttr("trap-func-name")) {
    callForTrap(I, I.getFnAttr("trap-func-name").getValueAsString());
    return {};
  }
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
  case Intrinsic::write_register:
    return accessRegister(B, I, TLI);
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
