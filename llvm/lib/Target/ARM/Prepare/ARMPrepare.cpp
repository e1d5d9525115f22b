// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass that lowers what is particular to ARM and that no selector takes.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "llvm/CodeGen/ISelCommon/IR/Survey.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Split by the legalizer, a product and a sum would never reach NEON.
static void separate(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  B.setFastMathFlags(I.getFastMathFlags());
  I.replaceAllUsesWith(B.CreateFAdd(
      I.getOperand(2), B.CreateFMul(I.getOperand(0), I.getOperand(1))));
  I.eraseFromParent();
}

/// A device may have to see both words of a volatile doubleword in one access.
/// ldrd and strd need only a word's alignment.
static void keepWhole(Instruction &Access, const ARMSubtarget &ST) {
  Type *Ty = getLoadStoreType(&Access);
  if (Access.isAtomic() || Ty->getPrimitiveSizeInBits() != 64 ||
      getLoadStoreAlignment(&Access) < 4 ||
      ST.getTargetLowering()->isTypeLegal(EVT::getEVT(Ty)))
    return;
  IRBuilder<> B(&Access);
  Type *Pair = B.getInt64Ty();
  Value *Pointer = getLoadStorePointerOperand(&Access);
  bool IsLoad = isa<LoadInst>(Access);
  // Interrupted, a Cortex-M3 may repeat a load that has overwritten its base.
  auto *Asm =
      IsLoad
          ? InlineAsm::get(FunctionType::get(Pair, Pointer->getType(), false),
                           "ldrd $0, ${0:H}, $1", "=&r,*m",
                           /*hasSideEffects=*/true)
          : InlineAsm::get(FunctionType::get(B.getVoidTy(),
                                             {Pointer->getType(), Pair}, false),
                           "strd $1, ${1:H}, $0", "=*m,r",
                           /*hasSideEffects=*/true);
  CallInst *Call =
      IsLoad
          ? B.CreateCall(Asm, Pointer)
          : B.CreateCall(
                Asm,
                {Pointer,
                 B.CreateBitCast(B.CreateFreeze(Access.getOperand(0)), Pair)});
  Call->addParamAttr(
      0, Attribute::get(B.getContext(), Attribute::ElementType, Pair));
  if (IsLoad)
    Access.replaceAllUsesWith(B.CreateBitCast(Call, Ty));
  Access.eraseFromParent();
}

void ARM::prepare(Module &M, const ARMTargetMachine &TM, isel::Survey &Needs) {
  SmallVector<IntrinsicInst *, 0> VectorCalls;
  for (Function &F : M) {
    // A handler cannot leave through another function.
    if (F.hasFnAttribute("interrupt"))
      F.addFnAttr("disable-tail-calls", "true");
    if (F.getName().starts_with("llvm.arm.neon."))
      for (User *Call : F.users())
        VectorCalls.push_back(cast<IntrinsicInst>(Call));
    if (TM.usesSjLj() && F.hasPersonalityFn())
      Needs.forget(F);
    if (Needs.isPlain(F))
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (isa<LoadInst, StoreInst>(I) && I.isVolatile())
        keepWhole(I, TM.getSubtarget<ARMSubtarget>(F));
      else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
               Call && Call->getIntrinsicID() == Intrinsic::fmuladd &&
               I.getType()->isVectorTy())
        separate(*Call);
    }
  }
  for (IntrinsicInst *Call : VectorCalls)
    lowerVectorIntrinsic(*Call);
  if (TM.usesSjLj())
    for (Function &F : M)
      if (F.hasPersonalityFn())
        lowerSjLjExceptions(F);
}
