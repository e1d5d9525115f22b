// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prepares the calls that only a target with frames and named registers has.

#include "InlineAsm.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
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
                                  const CPUTargetLowering &TLI) {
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

bool CPUTargetLowering::supportsIntrinsic(const Function &Callee) const {
  using namespace Intrinsic;
  return is_contained({frameaddress, returnaddress, vacopy, read_register,
                       read_volatile_register, write_register, thread_pointer},
                      Callee.getIntrinsicID());
}

std::optional<std::string>
CPUTargetLowering::prepareCall(CallBase &Call) const {
  if (Call.isInlineAsm())
    return normalizeInlineAsm(Call, *this);
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!ID)
    return std::nullopt;
  IRBuilder<> B(&Call);
  switch (ID) {
  case Intrinsic::frameaddress:
    Call.replaceAllUsesWith(walkFrames(B, Call.getOperand(0)));
    break;
  case Intrinsic::returnaddress:
    Call.replaceAllUsesWith(B.CreateLoad(
        Call.getType(),
        B.CreateConstGEP1_32(Call.getType(), walkFrames(B, Call.getOperand(0)),
                             1)));
    break;
  case Intrinsic::vacopy: {
    Type *List = ArrayType::get(B.getPtrTy(), savesUnnamedApart() ? 3 : 1);
    B.CreateStore(B.CreateLoad(List, Call.getOperand(1)), Call.getOperand(0));
    break;
  }
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
  case Intrinsic::write_register:
    return accessRegister(B, cast<IntrinsicInst>(Call), *this);
  default:
    return std::nullopt;
  }
  Call.eraseFromParent();
  return "";
}
