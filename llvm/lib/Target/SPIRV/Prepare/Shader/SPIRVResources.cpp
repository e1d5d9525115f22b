// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives each resource that a shader binds a variable. A structured buffer is a
// block of words, whatever its elements; a typed buffer is an image.

#include "Prepare/Shader/SPIRVBufferLayout.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

/// A call that makes a handle. An explicit one starts with the set and the
/// binding; an implicit one with its place in the source, and the set.
struct Binding {
  CallInst *Call;
  bool IsImplicit;
  uint64_t Set, Number, Range;
};

class ResourceLowering {
public:
  explicit ResourceLowering(MarkerBuilder &B) : B(B) {}
  void run();

private:
  bool collect();
  void numberImplicitBindings();
  GlobalVariable *getVariable(const Binding &Where, Type *Ty, unsigned Space,
                              bool IsWritable, Type *Relaid = nullptr);
  Value *createStart(const Binding &Where);
  Value *getStart(Value *Handle);
  bool lowerBufferUsers(Instruction &Handle);
  Instruction *lowerBuffers();
  bool lowerTexelAccess(const Binding &Where, CallInst &Pointer,
                        Instruction &Access);
  StringRef lowerTexels(const Binding &Where);

  MarkerBuilder &B;
  SmallVector<Binding, 8> Bindings;
  DenseMap<std::pair<MDNode *, Type *>, GlobalVariable *> Variables;
  /// For each handle of a structured buffer, the pointer to its first element.
  DenseMap<Value *, Value *> Starts;
};

} // namespace

static constexpr StringLiteral Misuse =
    "using a resource other than by indexing one buffer";

static void eraseUnusedCalls(Module &M, StringRef Prefix) {
  for (Function &F : M)
    if (getShaderIntrinsicName(F).starts_with(Prefix))
      for (User *U : make_early_inc_range(F.users()))
        if (U->use_empty())
          cast<Instruction>(U)->eraseFromParent();
}

bool ResourceLowering::collect() {
  for (Function &F : B.M) {
    StringRef Name = getShaderIntrinsicName(F);
    bool IsImplicit = Name == "resource.handlefromimplicitbinding";
    if ((!IsImplicit && Name != "resource.handlefrombinding") ||
        F.arg_size() < 4 || !F.getReturnType()->isTargetExtTy())
      continue;
    for (User *U : F.users()) {
      auto *Call = cast<CallInst>(U);
      auto Field = [&](unsigned Index) {
        const auto *Known = dyn_cast<ConstantInt>(Call->getArgOperand(Index));
        return Known && !Known->isNegative() ? Known->getZExtValue()
                                             : UINT64_MAX;
      };
      Binding New = {Call, IsImplicit, Field(IsImplicit), Field(!IsImplicit),
                     Field(2)};
      if (!isUInt<32>(New.Set | New.Number) || New.Range - 1 >= UINT16_MAX) {
        refuse(*Call, "a resource without a constant binding and size");
        return false;
      }
      Bindings.push_back(New);
    }
  }
  return true;
}

/// In the order of the source, each takes the lowest free number of its set.
void ResourceLowering::numberImplicitBindings() {
  DenseSet<std::pair<uint64_t, uint64_t>> Taken;
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> Numbers;
  for (const Binding &Where : Bindings) {
    if (Where.IsImplicit)
      Numbers[{Where.Set, Where.Number}];
    else
      Taken.insert({Where.Set, Where.Number});
  }
  for (auto &[Place, Number] : Numbers)
    while (!Taken.insert({Place.first, Number}).second)
      ++Number;
  for (Binding &Where : Bindings)
    if (Where.IsImplicit)
      Where.Number = Numbers[{Where.Set, Where.Number}];
}

GlobalVariable *ResourceLowering::getVariable(const Binding &Where, Type *Ty,
                                              unsigned Space, bool IsWritable,
                                              Type *Relaid) {
  auto Field = [&](uint64_t Value) {
    return ConstantAsMetadata::get(B.getInt32(Value));
  };
  MDNode *Node = MDNode::get(
      B.getContext(),
      {Field(Where.Set), Field(Where.Number), Field(IsWritable),
       Relaid ? ConstantAsMetadata::get(PoisonValue::get(Relaid)) : nullptr});
  if (Where.Range != 1)
    Ty = ArrayType::get(Ty, Where.Range);
  GlobalVariable *&Variable = Variables[{Node, Ty}];
  if (Variable)
    return Variable;
  StringRef Name;
  getConstantStringInfo(Where.Call->getArgOperand(Where.Call->arg_size() - 1),
                        Name);
  Variable =
      new GlobalVariable(B.M, Ty, false, GlobalValue::ExternalLinkage, nullptr,
                         Name, nullptr, GlobalValue::NotThreadLocal, Space);
  Variable->setAlignment(Align(4));
  Variable->setMetadata(BindingMetadata, Node);
  return Variable;
}

static bool isBuffer(const Binding &Where) {
  return Where.Call->getType()->getTargetExtName() == "spirv.VulkanBuffer";
}

/// \p U, if it is a call for the pointer to an element.
static CallInst *asElementPointer(User *U) {
  auto *Call = dyn_cast<CallInst>(U);
  return Call && getShaderIntrinsicName(*Call->getCalledFunction()) ==
                     "resource.getpointer"
             ? Call
             : nullptr;
}

Value *ResourceLowering::createStart(const Binding &Where) {
  auto *Handle = cast<TargetExtType>(Where.Call->getType());
  if (Handle->getNumTypeParameters() != 1 ||
      Handle->getNumIntParameters() != 2 ||
      !Handle->getTypeParameter(0)->isArrayTy() ||
      !Handle->getTypeParameter(0)->isSized() ||
      Handle->getIntParameter(0) !=
          lookupEnumerant(StorageStorageBuffer)->Value)
    return nullptr;
  Type *Element = Handle->getTypeParameter(0)->getArrayElementType();
  Type *Block = StructType::get(ArrayType::get(B.getInt32Ty(), 0));
  GlobalVariable *Variable =
      getVariable(Where, Block, BufferSpace, Handle->getIntParameter(1),
                  BufferLayout(B, B.DL).agrees(Element) ? nullptr : Element);
  if (Where.Range == 1)
    return Variable;
  B.SetInsertPoint(Where.Call);
  return B.Insert(
      GetElementPtrInst::Create(Variable->getValueType(), Variable,
                                {B.getInt32(0), Where.Call->getArgOperand(3)}));
}

/// A choice between handles becomes one between pointers.
Value *ResourceLowering::getStart(Value *Handle) {
  if (auto Known = Starts.find(Handle); Known != Starts.end())
    return Known->second;
  PointerType *Ty = B.getPtrTy(BufferSpace);
  if (isa<UndefValue>(Handle))
    return PoisonValue::get(Ty);
  if (!isa<PHINode, SelectInst>(Handle))
    return nullptr;
  Instruction *Choice = cast<Instruction>(Handle)->clone();
  Choice->mutateType(Ty);
  Choice->insertBefore(cast<Instruction>(Handle));
  Starts[Handle] = Choice;
  for (Use &Op : drop_begin(Choice->operands(), isa<SelectInst>(Choice))) {
    Value *Start = getStart(Op);
    if (!Start)
      return nullptr;
    Op.set(Start);
  }
  return Choice;
}

bool ResourceLowering::lowerBufferUsers(Instruction &Handle) {
  Value *Start = getStart(&Handle);
  if (!Start)
    return false;
  Type *Elements = cast<TargetExtType>(Handle.getType())->getTypeParameter(0);
  for (User *U : make_early_inc_range(Handle.users())) {
    if (CallInst *Pointer = asElementPointer(U)) {
      B.SetInsertPoint(Pointer);
      Value *Element = B.CreateGEP(Elements->getArrayElementType(), Start,
                                   Pointer->getArgOperand(1));
      replace(*Pointer, B.CreateAddrSpaceCast(Element, Pointer->getType()));
    } else if (!isa<PHINode, SelectInst>(U)) {
      return false;
    }
  }
  return true;
}

/// Returns a handle that is used in some other way, if there is one.
Instruction *ResourceLowering::lowerBuffers() {
  SetVector<Instruction *> Handles;
  for (const Binding &Where : make_filter_range(Bindings, isBuffer)) {
    Value *Start = createStart(Where);
    if (!Start)
      return Where.Call;
    Starts[Where.Call] = Start;
    Handles.insert(Where.Call);
  }
  for (size_t I = 0; I != Handles.size(); ++I)
    for (User *U : Handles[I]->users())
      if (isa<PHINode, SelectInst>(U))
        Handles.insert(cast<Instruction>(U));
  for (Instruction *Handle : Handles)
    if (!lowerBufferUsers(*Handle))
      return Handle;
  for (Instruction *Handle : Handles)
    replace(*Handle, PoisonValue::get(Handle->getType()));
  return nullptr;
}

bool ResourceLowering::lowerTexelAccess(const Binding &Where, CallInst &Pointer,
                                        Instruction &Access) {
  auto *Handle = cast<TargetExtType>(Where.Call->getType());
  auto *Image = TargetExtType::get(B.getContext(), "spirv.Image",
                                   Handle->type_params(), Handle->int_params());
  if (!isHandleType(Image) || Where.Range != 1 ||
      getLoadStorePointerOperand(&Access) != &Pointer)
    return false;
  Type *Ty = getLoadStoreType(&Access);
  if (Ty->getScalarType() != Image->getTypeParameter(0) ||
      Ty->getScalarSizeInBits() != 32)
    return false;

  B.SetInsertPoint(&Access);
  bool IsWritable = Image->getIntParameter(ImageSampled) == 2;
  GlobalVariable *Variable =
      getVariable(Where, Image, ConstantSpace, IsWritable);
  Inputs Operands = {B.mark(OpLoad, Image, B.typed(Variable, Image)),
                     Pointer.getArgOperand(1)};
  bool IsLoad = isa<LoadInst>(Access);
  // A texel has four lanes, whatever the format keeps.
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  auto *Texel = FixedVectorType::get(Ty->getScalarType(), 4);
  int Lanes = Vector ? Vector->getNumElements() : 1;
  if (!IsLoad)
    Operands.push_back(
        B.CreateShuffleVector(B.spread(Access.getOperand(0), Texel),
                              createSequentialMask(0, Lanes, 4 - Lanes)));
  if (Handle->getName() == "spirv.SignedImage")
    Operands.push_back(ImageSignExtend);
  if (IsWritable && !Image->getIntParameter(ImageFormat))
    Operands.push_back(IsLoad ? CapabilityStorageImageReadWithoutFormat
                              : CapabilityStorageImageWriteWithoutFormat);
  Value *Result =
      IsLoad ? B.mark(IsWritable ? OpImageRead : OpImageFetch, Texel, Operands)
             : B.mark(OpImageWrite, Access.getType(), Operands);
  if (IsLoad)
    Result = Vector ? B.CreateShuffleVector(Result,
                                            createSequentialMask(0, Lanes, 0))
                    : B.CreateExtractElement(Result, B.getInt32(0));
  replace(Access, Result);
  return true;
}

/// Whether \p Access stores to some of the lanes of the texel at \p Pointer.
static bool writesPart(const CallInst &Pointer, const User &Access) {
  if (isa<GetElementPtrInst>(Access))
    return any_of(Access.users(), IsaPred<StoreInst>);
  const auto *Store = dyn_cast<StoreInst>(&Access);
  return Store && Pointer.getDataLayout().getTypeAllocSize(
                      Store->getValueOperand()->getType()) <
                      Pointer.getRetDereferenceableBytes();
}

/// Returns what cannot be done, if anything.
StringRef ResourceLowering::lowerTexels(const Binding &Where) {
  if (B.MinorVersion < 4 &&
      Where.Call->getType()->getTargetExtName() == "spirv.SignedImage")
    return "a typed buffer of signed integers before SPIR-V 1.4";
  for (User *U : make_early_inc_range(Where.Call->users())) {
    CallInst *Pointer = asElementPointer(U);
    if (!Pointer)
      return Misuse;
    for (User *Access : make_early_inc_range(Pointer->users())) {
      // An image is written a whole texel at a time.
      if (writesPart(*Pointer, *Access))
        return "writing part of a typed buffer's element";
      if (!lowerTexelAccess(Where, *Pointer, *cast<Instruction>(Access)))
        return Misuse;
    }
    Pointer->eraseFromParent();
  }
  Where.Call->eraseFromParent();
  return {};
}

void ResourceLowering::run() {
  // Unoptimized IR makes a counter for every buffer.
  eraseUnusedCalls(B.M, "resource.counterhandle");
  eraseUnusedCalls(B.M, "resource.getpointer");
  eraseUnusedCalls(B.M, "resource.handle");
  if (!collect())
    return;
  numberImplicitBindings();
  SmallVector<Binding, 8> Typed(
      make_filter_range(Bindings, std::not_fn(isBuffer)));
  if (Instruction *Handle = lowerBuffers())
    return refuse(*Handle, Misuse);
  for (const Binding &Where : Typed)
    if (StringRef What = lowerTexels(Where); !What.empty())
      return refuse(*Where.Call, What);
}

void SPIRV::lowerResources(MarkerBuilder &B) { ResourceLowering(B).run(); }
