// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Images, samplers and events have no register class. Once only calls take and
// give them, they become integers, and each callee remembers their types.

#include "Prepare/SPIRVPrepare.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::SPIRV;

static bool isHandle(const Value *V) { return isHandleType(V->getType()); }

static bool holdsTargetType(Type *Ty) {
  return Ty->isTargetExtTy() || any_of(Ty->subtypes(), holdsTargetType);
}

/// A runtime traces each image back to its kernel parameter.
static void promoteVariables(Function &F) {
  SmallVector<AllocaInst *, 8> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && isHandleType(Alloca->getAllocatedType()) &&
        isAllocaPromotable(Alloca))
      Variables.push_back(Alloca);
  if (Variables.empty())
    return;
  DominatorTree Tree(F);
  PromoteMemToReg(Variables, Tree);
}

/// Neither OpPhi nor OpSelect takes a handle, so the choice is made in memory.
static void demoteChoice(MarkerBuilder &B, Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    DemotePHIToStack(Phi);
    return;
  }
  if (isa<FreezeInst>(I))
    return replace(I, I.getOperand(0));
  B.SetInsertPoint(&I);
  Value *IfTrue = B.createVariable(I.getType()),
        *IfFalse = B.createVariable(I.getType());
  B.CreateStore(I.getOperand(1), IfTrue);
  B.CreateStore(I.getOperand(2), IfFalse);
  replace(I, B.CreateLoad(I.getType(),
                          B.CreateSelect(I.getOperand(0), IfTrue, IfFalse)));
}

static void markAccess(MarkerBuilder &B, Instruction &I) {
  B.SetInsertPoint(&I);
  for (Use &Op : I.operands())
    if (isa<Constant>(Op) && isHandle(Op))
      Op.set(B.mark(isa<UndefValue>(Op) ||
                            Op->getType()->getTargetExtName() != "spirv.Event"
                        ? OpUndef
                        : OpConstantNull,
                    Op->getType(), {}));
  if (!isa<LoadInst, StoreInst>(I))
    return;
  Input Address = B.typed(getLoadStorePointerOperand(&I), getLoadStoreType(&I));
  replace(I, isa<LoadInst>(I)
                 ? B.mark(OpLoad, I.getType(), Address)
                 : B.mark(OpStore, I.getType(), {Address, I.getOperand(0)}));
}

static SmallVector<Instruction *, 16> findUsers(Function &F) {
  auto Holds = [](Value *V) {
    Type *Ty = V->getType();
    return Ty->isAggregateType() ? holdsTargetType(Ty) : Ty->isTargetExtTy();
  };
  SmallVector<Instruction *, 16> Users;
  for (Instruction &I : instructions(F))
    if (Holds(&I) || any_of(I.operand_values(), Holds))
      Users.push_back(&I);
  return Users;
}

static void leaveOnlyCalls(MarkerBuilder &B, Function &F) {
  promoteVariables(F);
  SmallVector<Instruction *, 16> Users = findUsers(F);
  auto IsChoice = IsaPred<PHINode, SelectInst, FreezeInst>;
  if (any_of(Users, IsChoice)) {
    for (Instruction *I : Users)
      if (IsChoice(I) && isHandle(I))
        demoteChoice(B, *I);
    Users = findUsers(F);
  }
  for (Instruction *I : Users) {
    SmallVector<Value *, 8> Values(I->operand_values());
    Values.push_back(I);
    for (Value *V : Values)
      if (Type *Ty = V->getType(); holdsTargetType(Ty) && !isHandle(V))
        return refuse(
            *I,
            Ty->isTargetExtTy()
                ? formatv("this use of the type {0}", *Ty).str()
                : "an image, a sampler or an event inside an aggregate value");
    markAccess(B, *I);
  }
}

static void eraseSignature(Function &F) {
  Module &M = *F.getParent();
  auto Erase = [&](Type *Ty) {
    return isHandleType(Ty) ? Type::getInt32Ty(M.getContext()) : Ty;
  };
  FunctionType *Old = F.getFunctionType();
  FunctionType *New =
      FunctionType::get(Erase(Old->getReturnType()),
                        to_vector(map_range(Old->params(), Erase)), false);
  Function *Erased = Function::Create(New, F.getLinkage(), F.getAddressSpace());
  M.getFunctionList().insert(F.getIterator(), Erased);
  Erased->copyAttributesFrom(&F);
  Erased->copyMetadata(&F, 0);
  Erased->takeName(&F);
  Erased->splice(Erased->end(), &F);
  if (isHandleType(Old->getReturnType()))
    Erased->addRetAttr(createHandleAttribute(M, Old->getReturnType()));
  for (auto [From, To] : zip_equal(F.args(), Erased->args())) {
    if (isHandle(&From))
      To.addAttr(createHandleAttribute(M, From.getType()));
    From.mutateType(To.getType());
    From.replaceAllUsesWith(&To);
  }
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->mutateFunctionType(New);
  F.replaceAllUsesWith(Erased);
  F.eraseFromParent();
}

void SPIRV::eraseHandles(MarkerBuilder &B) {
  for (Function &F : B.M)
    if (!F.isDeclaration())
      leaveOnlyCalls(B, F);
  for (Function &F : make_early_inc_range(B.M))
    if (!F.isIntrinsic() &&
        any_of(F.getFunctionType()->subtypes(), isHandleType))
      eraseSignature(F);
}
