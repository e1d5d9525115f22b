// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Marker calls, and the words and scalars that they take.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace AMDGPU;

CallInst *AMDGPU::perform(IRBuilderBase &B, unsigned Opcode, Type *ResultTy,
                          ArrayRef<Value *> Args) {
  SmallVector<Value *, 8> All = {B.getInt32(Opcode)};
  append_range(All, Args);
  auto Types = map_to_vector<8>(All, [](Value *V) { return V->getType(); });
  Value *Marker = B.GetInsertBlock()
                      ->getModule()
                      ->getOrInsertFunction(MarkerName, B.getVoidTy())
                      .getCallee();
  CallInst *Call =
      B.CreateCall(FunctionType::get(ResultTy, Types, false), Marker, All);
  const MCInstrDesc &Desc = getDesc(Opcode);
  if (!Desc.mayLoad() && !Desc.mayStore() && !Desc.hasUnmodeledSideEffects() &&
      !Desc.isConvergent() && Opcode != BALLOT &&
      !Desc.hasImplicitUseOfPhysReg(M0)) {
    static constexpr Attribute::AttrKind Pure[] = {Attribute::NoUnwind,
                                                   Attribute::WillReturn};
    Call->setAttributes(
        AttributeList::get(B.getContext(), AttributeList::FunctionIndex, Pure));
    Call->setDoesNotAccessMemory();
  }
  return Call;
}

CallInst *AMDGPU::perform(IRBuilderBase &B, unsigned Opcode,
                          ArrayRef<Value *> Args) {
  return perform(B, Opcode, B.getVoidTy(), Args);
}

Value *AMDGPU::readInput(IRBuilderBase &B, Input Which, Type *Ty) {
  return perform(B,
                 Which >= Items && Which <= ItemZ ? VECTOR_INPUT : SCALAR_INPUT,
                 Ty, B.getInt32(Which));
}

SmallVector<Value *, 8> AMDGPU::toWords(IRBuilderBase &B, Value *V) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  Type *Ty = V->getType();
  if (Ty->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, DL.getIntPtrType(Ty));
  unsigned Bits = DL.getTypeSizeInBits(Ty), Count = divideCeil(Bits, 32);
  if (Bits % 32)
    V = B.CreateZExt(B.CreateBitCast(V, B.getIntNTy(Bits)),
                     B.getIntNTy(32 * Count));
  if (Count == 1)
    return {B.CreateBitCast(V, B.getInt32Ty())};
  V = B.CreateBitCast(V, FixedVectorType::get(B.getInt32Ty(), Count));
  return map_to_vector<8>(
      seq(Count), [&](unsigned I) { return B.CreateExtractElement(V, I); });
}

Value *AMDGPU::fromWords(IRBuilderBase &B, ArrayRef<Value *> Words, Type *Ty) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  if (Ty->isPtrOrPtrVectorTy())
    return B.CreateIntToPtr(fromWords(B, Words, DL.getIntPtrType(Ty)), Ty);
  unsigned Bits = DL.getTypeSizeInBits(Ty), Count = divideCeil(Bits, 32);
  Value *V = Words[0];
  if (Count != 1) {
    V = Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), Count));
    for (auto [I, Word] : enumerate(Words.take_front(Count)))
      V = B.CreateInsertElement(V, Word, I);
  }
  if (Bits % 32)
    V = B.CreateTrunc(B.CreateBitCast(V, B.getIntNTy(32 * Count)),
                      B.getIntNTy(Bits));
  return B.CreateBitCast(V, Ty);
}

Value *AMDGPU::buildLeaves(IRBuilderBase &B, Type *Ty,
                           function_ref<Value *(ArrayRef<unsigned>)> Leaf) {
  if (!Ty->isAggregateType())
    return Leaf({});
  Value *Result = PoisonValue::get(Ty);
  SmallVector<unsigned, 2> Path;
  auto Visit = [&](Type *Member, auto &Self) -> void {
    if (!Member->isAggregateType()) {
      Result = B.CreateInsertValue(Result, Leaf(Path), Path);
      return;
    }
    for (unsigned I = 0;
         Type *Inner = ExtractValueInst::getIndexedType(Member, I); ++I) {
      Path.push_back(I);
      Self(Inner, Self);
      Path.pop_back();
    }
  };
  Visit(Ty, Visit);
  return Result;
}

Value *AMDGPU::getLeaf(IRBuilderBase &B, Value *V, ArrayRef<unsigned> Indices) {
  return Indices.empty() ? V : B.CreateExtractValue(V, Indices);
}

Value *AMDGPU::refuse(Instruction &I, const Twine &What) {
  reportUnsupported(*I.getFunction(), What, I.getDebugLoc());
  return Constant::getNullValue(
      I.getType()->isVoidTy() ? Type::getInt1Ty(I.getContext()) : I.getType());
}

Value *AMDGPU::refuseOn(const Chip &C, IntrinsicInst &I, StringRef What) {
  return refuse(I, "on " + C.Name + ", " + What + " " +
                       I.getCalledFunction()->getName());
}

Value *AMDGPU::performByWord(IRBuilderBase &B, unsigned Opcode,
                             ArrayRef<Value *> Wide, ArrayRef<Value *> Rest) {
  auto Words = map_to_vector(Wide, [&](Value *V) { return toWords(B, V); });
  SmallVector<Value *, 4> Results;
  for (size_t I = 0; I != Words[0].size(); ++I) {
    auto Args = map_to_vector(Words, [&](const auto &Own) { return Own[I]; });
    append_range(Args, Rest);
    Results.push_back(perform(B, Opcode, B.getInt32Ty(), Args));
  }
  return fromWords(B, Results, Wide[0]->getType());
}

Function *AMDGPU::moveBody(Function &Old, FunctionType *Ty) {
  Function *New = Function::Create(Ty, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(AttributeList::get(
      Old.getContext(), Old.getAttributes().getFnAttrs(), {}, {}));
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->end(), &Old);
  Old.replaceAllUsesWith(New);
  return New;
}

Function *AMDGPU::dropSignature(Function &Entry) {
  Function *Bare = moveBody(
      Entry, FunctionType::get(Type::getVoidTy(Entry.getContext()), false));
  Entry.eraseFromParent();
  return Bare;
}
