// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pointer in address space 8 is a buffer's descriptor, and no access goes
// through it. This makes each an integer, and gives intrinsics its four words.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

static bool isBuffer(const Type *Ty) {
  return Ty->isPointerTy() && Ty->getPointerAddressSpace() == BufferSpace;
}

static Type *widen(Type *Ty) {
  return isBuffer(Ty) ? Type::getInt128Ty(Ty->getContext()) : Ty;
}

static FunctionType *widen(FunctionType *Ty) {
  return FunctionType::get(
      widen(Ty->getReturnType()),
      map_to_vector(Ty->params(), [](Type *Param) { return widen(Param); }),
      Ty->isVarArg());
}

/// An integer takes none of a pointer's attributes.
static AttributeList widen(AttributeList Attributes, Type *Result,
                           ArrayRef<Type *> Params) {
  LLVMContext &Context = Result->getContext();
  for (auto [Index, Ty] : enumerate(Params))
    if (isBuffer(Ty))
      Attributes = Attributes.removeParamAttributes(Context, Index);
  return isBuffer(Result) ? Attributes.removeAttributesAtIndex(
                                Context, AttributeList::ReturnIndex)
                          : Attributes;
}

static Function &widenSignature(Function &Old) {
  FunctionType *Ty = Old.getFunctionType();
  if (widen(Ty) == Ty)
    return Old;
  Function &New = *moveBody(Old, widen(Ty));
  New.setAttributes(
      widen(Old.getAttributes(), Ty->getReturnType(), Ty->params()));
  IRBuilder<> B(&*New.front().getFirstNonPHIOrDbgOrAlloca());
  for (auto [Before, After] : zip(Old.args(), New.args()))
    Before.replaceAllUsesWith(
        B.CreateBitOrPointerCast(&After, Before.getType()));
  Old.eraseFromParent();
  return New;
}

/// What stands for a call, in terms of casts to and from descriptors, or null.
static Value *rewriteCall(IRBuilderBase &B, CallInst &Call) {
  SmallVector<Value *, 5> Args(Call.args());
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::amdgcn_make_buffer_rsrc) {
    SmallVector<Value *, 8> Words = toWords(B, Args[0]);
    if (Words.size() != 2)
      return nullptr;
    Value *Stride = B.CreateShl(B.CreateZExt(Args[1], B.getInt32Ty()), 16);
    return fromWords(B,
                     {Words[0],
                      B.CreateOr(B.CreateAnd(Words[1], 0xffff), Stride),
                      Args[2], Args[3]},
                     Call.getType());
  }
  static constexpr std::pair<Intrinsic::ID, Intrinsic::ID> Twins[] = {
      {Intrinsic::amdgcn_raw_ptr_buffer_load,
       Intrinsic::amdgcn_raw_buffer_load},
      {Intrinsic::amdgcn_raw_ptr_buffer_store,
       Intrinsic::amdgcn_raw_buffer_store},
      {Intrinsic::amdgcn_raw_ptr_buffer_load_format,
       Intrinsic::amdgcn_raw_buffer_load_format},
      {Intrinsic::amdgcn_raw_ptr_buffer_store_format,
       Intrinsic::amdgcn_raw_buffer_store_format},
      {Intrinsic::amdgcn_struct_ptr_buffer_load_format,
       Intrinsic::amdgcn_struct_buffer_load_format},
      {Intrinsic::amdgcn_struct_ptr_buffer_store_format,
       Intrinsic::amdgcn_struct_buffer_store_format}};
  const auto *Plain = find_if(Twins, [&](auto Row) { return Row.first == ID; });
  bool Stores = Call.getType()->isVoidTy();
  if (Plain == std::end(Twins))
    return nullptr;
  Args[Stores] =
      B.CreateBitCast(B.CreatePtrToInt(Args[Stores], B.getInt128Ty()),
                      FixedVectorType::get(B.getInt32Ty(), 4));
  return B.CreateIntrinsic(Call.getType(), Plain->second, Args);
}

static bool touchesBuffer(const Instruction &I) {
  return isBuffer(I.getType()) ||
         any_of(I.operand_values(),
                [](const Value *V) { return isBuffer(V->getType()); });
}

/// Whether the instruction only moves or compares descriptors.
static bool isPlain(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return !isBuffer(Pointer->getType());
  if (isa<CallInst>(I))
    return !isa<IntrinsicInst>(I);
  return isa<ReturnInst, PHINode, SelectInst, FreezeInst, ICmpInst,
             IntToPtrInst, PtrToIntInst>(I);
}

void AMDGPU::lowerBufferPointers(Function &Original) {
  Function &F = widenSignature(Original);
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isPlain(I) || !touchesBuffer(I))
      continue;
    B.SetInsertPoint(&I);
    Value *Result =
        isa<CallInst>(I) ? rewriteCall(B, cast<CallInst>(I)) : nullptr;
    if (!Result)
      return isel::refuse(
          F,
          (isa<CallInst>(I)
               ? "the intrinsic " +
                     cast<CallInst>(I).getCalledFunction()->getName().str()
               : "this use of a pointer in address space 8") +
              " is not supported",
          I.getDebugLoc());
    if (!I.use_empty())
      I.replaceAllUsesWith(Result);
    I.eraseFromParent();
  }

  Type *Wide = B.getInt128Ty();
  SmallVector<Instruction *, 16> Casts;
  for (Instruction &I : instructions(F))
    if (isa<CastInst>(I) && touchesBuffer(I))
      Casts.push_back(&I);
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !isa<IntrinsicInst>(Call)) {
      FunctionType *Ty = Call->getFunctionType();
      Call->setAttributes(
          widen(Call->getAttributes(), Ty->getReturnType(), Ty->params()));
      Call->mutateFunctionType(widen(Ty));
    }
    for (Use &Op : I.operands())
      if (isa<Constant>(Op) && isBuffer(Op->getType()))
        Op.set(ConstantFoldCastOperand(Instruction::PtrToInt,
                                       cast<Constant>(Op), Wide,
                                       F.getDataLayout()));
    if (isBuffer(I.getType())) {
      I.mutateType(Wide);
      I.dropUnknownNonDebugMetadata();
    }
  }
  for (Instruction *Cast : Casts) {
    B.SetInsertPoint(Cast);
    Cast->replaceAllUsesWith(
        B.CreateZExtOrTrunc(Cast->getOperand(0), Cast->getType()));
    Cast->eraseFromParent();
  }
}
