// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Prepares the calls that only a target with frames and named registers has.

#include "../../IR/Prepare.h"
#include "InlineAsm.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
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

StringRef CPUTargetLowering::getVariableName(const CallBase &Access) {
  const Metadata *Node =
      cast<MetadataAsValue>(Access.getOperand(0))->getMetadata();
  return cast<MDString>(cast<MDNode>(Node)->getOperand(0))->getString();
}

Register CPUTargetLowering::findVariable(StringRef Name,
                                         const Function &F) const {
  const TargetSubtargetInfo *ST = getTargetMachine().getSubtargetImpl(F);
  return getRegForInlineAsmConstraint(ST->getRegisterInfo(),
                                      ("{" + Name + "}").str(), MVT::Other)
      .first;
}

/// A global register variable is the stack pointer, or is left to the
/// selectors.
std::string CPUTargetLowering::prepareVariable(CallBase &Access) const {
  StringRef Name = getVariableName(Access);
  Register Reg = findVariable(Name, *Access.getFunction());
  bool Writes = Access.getType()->isVoidTy();
  Type *Ty = Writes ? Access.getOperand(1)->getType() : Access.getType();
  if (Reg && Reg == getStackPointerRegisterToSaveRestore()) {
    IRBuilder<> B(&Access);
    if (Writes)
      B.CreateStackRestore(
          B.CreateIntToPtr(Access.getOperand(1), B.getPtrTy()));
    else
      Access.replaceAllUsesWith(B.CreatePtrToInt(B.CreateStackSave(), Ty));
    Access.eraseFromParent();
  } else if (!Ty->isIntegerTy(32) ||
             !holdsVariable(*Access.getFunction(), Reg, Writes)) {
    return ((Writes ? "writing" : "reading") + (" the register '" + Name) +
            "' is not supported; it has to be a reserved register of 32 bits")
        .str();
  }
  return {};
}

bool CPUTargetLowering::supportsIntrinsic(const Function &Callee) const {
  using namespace Intrinsic;
  return is_contained({frameaddress, returnaddress, vacopy, read_register,
                       read_volatile_register, write_register},
                      Callee.getIntrinsicID()) ||
         Callee.isConstrainedFPIntrinsic();
}

std::optional<std::string>
CPUTargetLowering::prepareCall(CallBase &Call) const {
  if (Call.isInlineAsm())
    return normalizeInlineAsm(Call, *this);
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!ID)
    return std::nullopt;
  if (auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&Call)) {
    lowerStrictFloat(*Strict, *this);
    return "";
  }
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
    return prepareVariable(Call);
  default:
    return std::nullopt;
  }
  Call.eraseFromParent();
  return "";
}
