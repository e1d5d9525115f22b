// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The types of functions, and what is promised of their parameters.

#include "Machine/SPIRVDeclarations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// That of long16.
static constexpr Align LargestTypeAlign = Align::Constant<128>();

void Declarations::flatten(Type *Ty, AttributeSet Attrs,
                           SmallVectorImpl<Type *> &Leaves) {
  if (Ty->isStructTy()) {
    for (Type *Member : Ty->subtypes())
      flatten(Member, {}, Leaves);
  } else if (Ty->isArrayTy()) {
    for (uint64_t I = 0; I != Ty->getArrayNumElements(); ++I)
      flatten(Ty->getArrayElementType(), {}, Leaves);
  } else if (Type *Copied = Attrs.getByValType()) {
    Leaves.push_back(getTypedPointer(getStoredType(Copied), StorageFunction));
  } else if (Ty->isPointerTy()) {
    Leaves.push_back(
        getTypedPointer(Type::getInt8Ty(M.getContext()),
                        getStorage(Ty->getPointerAddressSpace(), IsFlat)));
  } else {
    Type *Handle = getHandleType(M, Attrs);
    Leaves.push_back(Handle ? Handle : Ty);
  }
}

/// The runtime allocates what a kernel's pointer to work-group memory points
/// to, and need align it only for its pointee. With no alignment stated, it may
/// hold any type.
static MaybeAlign getAllocationAlign(const Argument &Arg) {
  if (!isEntryPoint(*Arg.getParent()) ||
      Arg.getType() != PointerType::get(Arg.getContext(), LocalSpace))
    return std::nullopt;
  return Arg.getParamAlign().value_or(LargestTypeAlign);
}

static Type *getTypeAligned(Align Alignment, LLVMContext &Context) {
  unsigned Bytes = std::min(Alignment, LargestTypeAlign).value(),
           Lane = Bytes > 64 ? 8 : std::min(Bytes, 4u);
  Type *Integer = Type::getIntNTy(Context, 8 * Lane);
  return Bytes == Lane ? Integer : FixedVectorType::get(Integer, Bytes / Lane);
}

/// The number or the vector that a kernel's source says \p Arg points to.
static Type *getSourcePointee(const Argument &Arg) {
  StringRef Name = getNote(Arg, "kernel_arg_base_type");
  if (!isKernel(*Arg.getParent()) || !Arg.getType()->isPointerTy() ||
      !Name.consume_back("*"))
    return nullptr;
  unsigned Lanes = 0;
  Name.consume_front("u");
  StringRef Stem = Name.take_while(isLower), Rest = Name.substr(Stem.size());
  Rest.consume_front(" __attribute__((ext_vector_type(");
  if (!Rest.empty() && Rest.consumeInteger(10, Lanes))
    return nullptr;
  LLVMContext &Context = Arg.getContext();
  Type *Ty = StringSwitch<Type *>(Stem)
                 .Case("char", Type::getInt8Ty(Context))
                 .Case("short", Type::getInt16Ty(Context))
                 .Case("int", Type::getInt32Ty(Context))
                 .Case("long", Type::getInt64Ty(Context))
                 .Case("float", Type::getFloatTy(Context))
                 .Case("double", Type::getDoubleTy(Context))
                 .Default(nullptr);
  Ty = Ty && Lanes ? FixedVectorType::get(Ty, Lanes) : Ty;
  return Ty && isValueType(Ty, /*IsShader=*/false) ? Ty : nullptr;
}

void Declarations::flatten(const Argument &Arg,
                           SmallVectorImpl<Type *> &Leaves) {
  Type *Pointee = getSourcePointee(Arg);
  if (MaybeAlign Alignment = getAllocationAlign(Arg);
      Alignment && (!Pointee || DL.getABITypeAlign(Pointee) < *Alignment))
    Pointee = getTypeAligned(*Alignment, M.getContext());
  if (Pointee)
    Leaves.push_back(getTypedPointer(
        Pointee, getStorage(Arg.getType()->getPointerAddressSpace(), IsFlat)));
  else
    flatten(Arg.getType(),
            Arg.getParent()->getAttributes().getParamAttrs(Arg.getArgNo()),
            Leaves);
}

const Signature &Declarations::getSignature(const Function &F) {
  std::unique_ptr<Signature> &Known = Signatures[&F];
  if (Known)
    return *Known;
  Signature &New = *(Known = std::make_unique<Signature>());
  New.Name = Out.createId();
  AttributeList Attrs = F.getAttributes();
  SmallVector<Type *, 1> Results;
  flatten(F.getReturnType(), Attrs.getRetAttrs(), Results);
  New.Result = Results.empty() ? Type::getVoidTy(M.getContext()) : Results[0];
  for (const Argument &Arg : F.args())
    flatten(Arg, New.Parameters);
  describe(New.Name, F);
  if (F.isDeclaration()) {
    openFunction(F, Out.Prototypes);
    Out.emit(Out.Prototypes, OpFunctionEnd);
  }
  return New;
}

void Declarations::describeParameter(const Argument &Arg, Id Parameter,
                                     Type *Ty) {
  if (StringRef Name = getNote(Arg, "kernel_arg_name"); !Name.empty())
    Out.emit(Out.Names, OpName, {Parameter, Operand::string(Name)});
  if (Arg.hasByValAttr()) {
    Out.decorate(Parameter, DecorationFuncParamAttr, {ParameterByVal});
    return align(Parameter, matchTypedPointer(Ty)->first, Arg.getParamAlign());
  }
  // The linker wants an import to promise the same as its definition, which
  // the optimizer knows more of.
  const Function &F = *Arg.getParent();
  if (IsShader || !Arg.getType()->isPointerTy() ||
      (!isEntryPoint(F) && !F.hasLocalLinkage()))
    return;
  MaybeAlign Alignment = getAllocationAlign(Arg);
  if (Alignment || (Alignment = Arg.getParamAlign()))
    Out.decorate(Parameter, DecorationAlignment,
                 Operand::number(Alignment->value()));
  for (auto [Holds, Promise] :
       {std::pair(Arg.hasNoAliasAttr(), ParameterNoAlias),
        {Arg.hasNoCaptureAttr(), ParameterNoCapture},
        {Arg.onlyReadsMemory(), ParameterNoWrite}})
    if (Holds)
      Out.decorate(Parameter, DecorationFuncParamAttr, {Promise});
}

SmallVector<Id, 8> Declarations::openFunction(const Function &F,
                                              ModuleStream::Section Where) {
  const Signature &Sig = getSignature(F);
  Operands Shape = {getType(Sig.Result)};
  for (Type *Parameter : Sig.Parameters)
    Shape.push_back(getType(Parameter));
  EnumerantId Control =
      IsShader                                    ? ControlNone
      : F.hasFnAttribute(Attribute::AlwaysInline) ? ControlInline
      : F.hasFnAttribute(Attribute::NoInline)     ? ControlDontInline
                                                  : ControlNone;
  Out.define(Where, OpFunction, getType(Sig.Result),
             {Control, Out.intern(OpTypeFunction, Id::None, Shape)}, Sig.Name);

  SmallVector<Id, 8> Parameters;
  for (const Argument &Arg : F.args()) {
    SmallVector<Type *, 1> Leaves;
    flatten(Arg, Leaves);
    for (Type *Leaf : Leaves)
      Parameters.push_back(
          Out.define(Where, OpFunctionParameter, getType(Leaf), {}));
    if (!Leaves.empty())
      describeParameter(Arg, Parameters.back(), Leaves.back());
  }
  return Parameters;
}
