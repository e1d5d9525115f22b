// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites functions and calls so that only storable types cross them, and so
// that a result too large for registers goes through a hidden pointer. This is
// done once, in IR, so the three selectors cannot disagree on the ABI.

#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::isel;

AllocaInst *isel::createTemporary(Function &F, Type *Ty, Align Alignment) {
  return new AllocaInst(Ty, F.getDataLayout().getAllocaAddrSpace(), nullptr,
                        Alignment, "", F.getEntryBlock().begin());
}

BasicBlock::iterator isel::getContinuation(CallBase &Call) {
  if (!Call.isTerminator())
    return std::next(Call.getIterator());
  BasicBlock *Normal = Call.getSuccessor(0);
  auto *Edge =
      BasicBlock::Create(Call.getContext(), "", Call.getFunction(), Normal);
  Normal->replacePhiUsesWith(Call.getParent(), Edge);
  Call.setSuccessor(0, Edge);
  return BranchInst::Create(Normal, Edge)->getIterator();
}

namespace {

/// How values cross calls on one target.
class Carriers {
public:
  Carriers(const CommonTargetLowering &TLI, const DataLayout &DL)
      : TLI(TLI), DL(DL) {}

  Type *get(Type *Ty) const;
  Type *getStackPointerType(LLVMContext &Context) const {
    return DL.getAllocaPtrType(Context);
  }
  bool fitsInRegisters(Type *Result, CallingConv::ID Convention,
                       bool IsVarArg) const;
  /// Converts between a value and its carrier, whose shape \p Ty gives.
  Value *convert(IRBuilderBase &B, Value *V, Type *To, Type *Ty,
                 bool Signed = false) const;
  /// The attributes of a signature once its types have become carriers.
  AttributeList adapt(AttributeList Old, Type *Result, ArrayRef<Type *> Params,
                      bool HiddenResult) const;

private:
  /// The array of its lanes, if a vector crosses as that would.
  Type *findLanes(Type *Ty) const;
  /// Whether \p Ty is too long to become its carrier by shifts.
  bool crossesInMemory(Type *Ty) const {
    return isLongArgument(Ty, DL) && demotesLargeValues(TLI) &&
           (Ty->isIntegerTy() ||
            (Ty->isVectorTy() && DL.typeSizeEqualsStoreSize(Ty)));
  }

  const CommonTargetLowering &TLI;
  const DataLayout &DL;
};

} // namespace

Type *Carriers::findLanes(Type *Ty) const {
  if (!Ty->isVectorTy() || TLI.crossesCalls(Ty))
    return nullptr;
  Type *Lanes = ArrayType::get(Ty->getScalarType(), countMembers(Ty));
  return TLI.getCarrierType(Ty, DL) == Lanes ? Lanes : nullptr;
}

Type *Carriers::get(Type *Ty) const {
  if (TLI.crossesCalls(Ty))
    return Ty;
  if (Type *Lanes = findLanes(Ty))
    return get(Lanes);
  if (Ty->isArrayTy())
    return ArrayType::get(get(Ty->getArrayElementType()), countMembers(Ty));
  if (!Ty->isStructTy())
    return TLI.getCarrierType(Ty, DL);
  return StructType::get(
      Ty->getContext(),
      to_vector(map_range(Ty->subtypes(), [&](Type *T) { return get(T); })));
}

bool Carriers::fitsInRegisters(Type *Result, CallingConv::ID Convention,
                               bool IsVarArg) const {
  Type *Carrier = get(Result);
  return !Carrier->isAggregateType() ||
         TLI.returnsInRegisters(Carrier, Convention, IsVarArg, DL);
}

Value *Carriers::convert(IRBuilderBase &B, Value *V, Type *To, Type *Ty,
                         bool Signed) const {
  if (V->getType() != To && crossesInMemory(Ty))
    return repackInMemory(B, V, To, Signed);
  if (Type *Lanes = findLanes(Ty))
    return To == Ty ? repack(B, convert(B, V, Lanes, Lanes), Ty)
                    : convert(B, repack(B, V, Lanes), To, Lanes);
  if (V->getType() == To || !Ty->isAggregateType())
    return repack(B, V, To, Signed);
  Value *Result = PoisonValue::get(To);
  for (unsigned I = 0; I != countMembers(Ty); ++I) {
    Value *Member = convert(B, B.CreateExtractValue(V, I),
                            ExtractValueInst::getIndexedType(To, I),
                            ExtractValueInst::getIndexedType(Ty, I));
    Result = B.CreateInsertValue(Result, Member, I);
  }
  return Result;
}

AttributeList Carriers::adapt(AttributeList Old, Type *Result,
                              ArrayRef<Type *> Params,
                              bool HiddenResult) const {
  LLVMContext &Context = Result->getContext();
  SmallVector<AttributeSet, 8> Sets(HiddenResult);
  for (auto [I, Ty] : enumerate(Params)) {
    AttrBuilder Attrs(Context);
    if (TLI.crossesCalls(Ty))
      Attrs.merge({Context, Old.getParamAttrs(I)});
    // The usual way stops at 256 bytes.
    else if (MaybeAlign Alignment = TLI.getCarrierAlign(Ty, DL))
      Attrs.addRawIntAttr(Attribute::StackAlignment, Alignment->value());
    Attrs.removeAttribute(Attribute::Returned);
    Sets.push_back(AttributeSet::get(Context, Attrs));
  }
  AttributeSet FnAttrs = Old.getFnAttrs();
  if (HiddenResult)
    FnAttrs = FnAttrs.removeAttribute(Context, Attribute::Memory)
                  .removeAttribute(Context, Attribute::Speculatable);
  bool SameResult = !HiddenResult && TLI.crossesCalls(Result);
  return AttributeList::get(
      Context, FnAttrs, SameResult ? Old.getRetAttrs() : AttributeSet(), Sets);
}

static FunctionType *getLegalType(const Carriers &ABI, FunctionType *Old,
                                  bool HiddenResult) {
  LLVMContext &Context = Old->getContext();
  SmallVector<Type *, 8> Params(HiddenResult, ABI.getStackPointerType(Context));
  for (Type *Ty : Old->params())
    Params.push_back(ABI.get(Ty));
  return FunctionType::get(HiddenResult ? Type::getVoidTy(Context)
                                        : ABI.get(Old->getReturnType()),
                           Params, Old->isVarArg());
}

static void rewriteReturn(ReturnInst &Return, const Carriers &ABI,
                          bool Signed) {
  Function &F = *Return.getFunction();
  IRBuilder<> B(&Return);
  Value *Result = Return.getReturnValue();
  if (F.getReturnType()->isVoidTy()) {
    B.CreateStore(Result, F.getArg(0));
    B.CreateRetVoid();
  } else {
    B.CreateRet(
        ABI.convert(B, Result, F.getReturnType(), Result->getType(), Signed));
  }
  Return.eraseFromParent();
}

Function &isel::legalizeSignature(Function &F,
                                  const CommonTargetLowering &TLI) {
  Carriers ABI(TLI, F.getDataLayout());
  FunctionType *Old = F.getFunctionType();
  bool Hidden =
      !ABI.fitsInRegisters(F.getReturnType(), F.getCallingConv(), F.isVarArg());
  FunctionType *New = getLegalType(ABI, Old, Hidden);
  if (New == Old)
    return F;

  Function *Legal = Function::Create(New, F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), Legal);
  Legal->copyAttributesFrom(&F);
  Legal->setAttributes(
      ABI.adapt(F.getAttributes(), F.getReturnType(), Old->params(), Hidden));
  Legal->setComdat(F.getComdat());
  Legal->copyMetadata(&F, 0);
  Legal->takeName(&F);
  Legal->splice(Legal->end(), &F);

  IRBuilder<> B(&Legal->front(), Legal->front().begin());
  for (Argument &Arg : F.args())
    Arg.replaceAllUsesWith(ABI.convert(B,
                                       Legal->getArg(Arg.getArgNo() + Hidden),
                                       Arg.getType(), Arg.getType()));
  if (New->getReturnType() != Old->getReturnType())
    for (BasicBlock &BB : *Legal)
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
          Return && !BB.getTerminatingMustTailCall())
        rewriteReturn(*Return, ABI, F.hasRetAttribute(Attribute::SExt));

  F.replaceAllUsesWith(Legal);
  F.eraseFromParent();
  return *Legal;
}

/// Selectors copy byval arguments by whole words, and never over bytes that a
/// musttail call has yet to read. Copies in IR see to both.
static void stageByValArguments(CallBase &Call) {
  Function &F = *Call.getFunction();
  const DataLayout &DL = F.getDataLayout();
  Align Word(DL.getPointerSize());
  IRBuilder<> B(&Call);
  SmallVector<unsigned, 2> Moved;
  auto SizeOf = [&](unsigned I) {
    return DL.getTypeAllocSize(Call.getParamByValType(I)).getFixedValue();
  };
  // A hidden result pointer shifts the caller's arguments, but not yet ours.
  unsigned Shift = F.arg_size() - Call.arg_size();
  for (unsigned I = 0; I != Call.arg_size(); ++I) {
    if (!Call.isByValArgument(I))
      continue;
    Value *From = Call.getArgOperand(I);
    Align Known = Call.getParamAlign(I).value_or(
        DL.getABITypeAlign(Call.getParamByValType(I)));
    if (Call.isMustTailCall() ? From == F.getArg(I + Shift) : Known >= Word)
      continue;
    Value *Copy = createTemporary(
        F, ArrayType::get(B.getInt8Ty(), alignTo(SizeOf(I), Word)), Word);
    B.CreateMemCpy(Copy, Word, From, Known, SizeOf(I));
    Call.setArgOperand(I, Copy);
    Moved.push_back(I);
  }
  if (!Call.isMustTailCall())
    return;
  for (unsigned I : Moved) {
    B.CreateMemCpy(F.getArg(I + Shift), Word, Call.getArgOperand(I), Word,
                   SizeOf(I));
    Call.setArgOperand(I, F.getArg(I + Shift));
  }
}

static CallBase *createLike(CallBase &Call, FunctionType *Ty,
                            ArrayRef<Value *> Args, IRBuilderBase &B) {
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    return B.CreateInvoke(Ty, Call.getCalledOperand(), Invoke->getNormalDest(),
                          Invoke->getUnwindDest(), Args);
  return B.CreateCall(Ty, Call.getCalledOperand(), Args);
}

static void rewriteCall(CallBase &Call, const Carriers &ABI, bool Hidden) {
  Function &F = *Call.getFunction();
  Type *ResultTy = Call.getType();
  bool MustTail = Call.isMustTailCall();
  BasicBlock::iterator After = getContinuation(Call);
  IRBuilder<> B(&Call);

  SmallVector<Value *, 8> Args;
  SmallVector<Type *, 8> Types;
  if (Hidden && MustTail)
    Args.push_back(F.getArg(0));
  else if (Hidden)
    Args.push_back(createTemporary(
        F, ResultTy, F.getDataLayout().getABITypeAlign(ResultTy)));
  for (auto [I, Arg] : enumerate(Call.args())) {
    Type *Ty = Types.emplace_back(Arg->getType());
    Args.push_back(ABI.convert(B, Arg, ABI.get(Ty), Ty,
                               Call.paramHasAttr(I, Attribute::SExt)));
  }
  CallBase *Legal = createLike(
      Call, getLegalType(ABI, Call.getFunctionType(), Hidden), Args, B);
  Legal->setCallingConv(Call.getCallingConv());
  Legal->setAttributes(
      ABI.adapt(Call.getAttributes(), ResultTy, Types, Hidden));
  if (Call.isTailCall() && (MustTail || !Hidden))
    cast<CallInst>(Legal)->setTailCallKind(
        cast<CallInst>(Call).getTailCallKind());

  B.SetInsertPoint(After->getParent(), After);
  if (MustTail) {
    B.CreateRet(Legal->getType()->isVoidTy() ? nullptr : Legal);
    After->getParent()->getTerminator()->eraseFromParent();
  } else if (Hidden) {
    Call.replaceAllUsesWith(B.CreateLoad(ResultTy, Args[0]));
  } else {
    Call.replaceAllUsesWith(ABI.convert(B, Legal, ResultTy, ResultTy));
  }
  Call.eraseFromParent();
}

void isel::legalizeSignature(CallBase &Call, const CommonTargetLowering &TLI) {
  if (Call.hasByValArgument())
    stageByValArguments(Call);
  Carriers ABI(TLI, Call.getDataLayout());
  bool Hidden = !ABI.fitsInRegisters(Call.getType(), Call.getCallingConv(),
                                     Call.getFunctionType()->isVarArg());
  if (Hidden || !TLI.crossesCalls(Call.getType()) ||
      any_of(Call.args(),
             [&](Value *V) { return !TLI.crossesCalls(V->getType()); }))
    rewriteCall(Call, ABI, Hidden);
}

void isel::expandVAArg(VAArgInst &I, const CommonTargetLowering &TLI) {
  const DataLayout &DL = I.getDataLayout();
  Carriers ABI(TLI, DL);
  Type *Carrier = ABI.get(I.getType());
  Align Word(DL.getPointerSize());
  Align Slot = std::max(Word, DL.getABITypeAlign(Carrier));
  if (Carrier != I.getType())
    Slot = std::max(Slot, TLI.getCarrierAlign(I.getType(), DL).valueOrOne());
  // What is larger than two words is never in registers.
  bool IsApart = TLI.savesUnnamedApart();
  bool IsLarge = DL.getTypeAllocSize(Carrier) > 2 * Word.value();

  IRBuilder<> B(&I);
  Type *Integer = B.getIntPtrTy(DL);
  Value *Size =
      ConstantInt::get(Integer, alignTo(DL.getTypeAllocSize(Carrier), Word));
  auto Field = [&](unsigned Index) {
    return B.CreateConstGEP1_32(Integer, I.getPointerOperand(), Index);
  };
  auto Aligned = [&](Value *V) {
    if (Slot == Word)
      return V;
    return B.CreateAnd(
        B.CreateAdd(V, ConstantInt::get(Integer, Slot.value() - 1)),
        ConstantInt::getSigned(Integer, -int64_t(Slot.value())));
  };
  Value *Cursor = Field(IsApart && IsLarge ? 2 : 0);
  Value *Next = Aligned(B.CreateLoad(Integer, Cursor));
  Value *After = B.CreateAdd(Next, Size);
  if (IsApart && !IsLarge) {
    Value *End = B.CreateLoad(Integer, Field(1));
    Value *Fits = B.CreateICmpULE(After, End);
    Value *Rest = B.CreateLoad(Integer, Field(2)), *OnStack = Aligned(Rest);
    B.CreateStore(B.CreateSelect(Fits, Rest, B.CreateAdd(OnStack, Size)),
                  Field(2));
    Next = B.CreateSelect(Fits, Next, OnStack);
    After = B.CreateSelect(Fits, After, End);
  }
  B.CreateStore(After, Cursor);
  // A narrow integer came as a word.
  if (Carrier->isIntegerTy() && DL.getTypeAllocSize(Carrier) < Word.value())
    Carrier = Integer;
  Value *Carried = B.CreateLoad(Carrier, B.CreateIntToPtr(Next, B.getPtrTy()));
  I.replaceAllUsesWith(ABI.convert(B, Carried, I.getType(), I.getType()));
  I.eraseFromParent();
}
