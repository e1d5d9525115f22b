// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives each resource that a shader binds a variable. A buffer starts as a
// block of words, which remembers what the IR keeps in it.

#include "Prepare/Shader/SPIRVBufferLayout.h"
#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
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
                              bool IsWritable, Type *Element = nullptr);
  Value *createStart(const Binding &Where);
  Value *getStart(Value *Handle);
  bool lowerBufferUsers(Instruction &Handle);
  Instruction *lowerBuffers();
  void lowerConstantBuffer(const Binding &Where);
  void lowerPushConstants();
  Value *loadHandle(Value *Handle);

  MarkerBuilder &B;
  SmallVector<Binding, 8> Bindings;
  DenseMap<std::tuple<uint64_t, uint64_t, Type *, Type *, unsigned>,
           GlobalVariable *>
      Variables;
  /// For each handle of a structured buffer, the pointer to its first element.
  DenseMap<Value *, Value *> Starts;
};

} // namespace

static constexpr StringLiteral Misuse =
    "using a resource other than by indexing one buffer";

bool SPIRV::isConstantBuffer(Type *Ty) {
  auto *Handle = dyn_cast<TargetExtType>(Ty);
  return Handle && Handle->getName() == "spirv.VulkanBuffer" &&
         Handle->getNumTypeParameters() == 1 &&
         Handle->getTypeParameter(0)->isStructTy() &&
         Handle->getTypeParameter(0)->isSized() &&
         Handle->getNumIntParameters() &&
         Handle->getIntParameter(0) == lookupEnumerant(StorageUniform)->Value;
}

/// A constant buffer's members are used without its handle.
static void eraseUnusedCalls(Module &M, StringRef Prefix) {
  for (Function &F : M)
    if (getShaderIntrinsicName(F).starts_with(Prefix) &&
        !isConstantBuffer(F.getReturnType()))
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

GlobalVariable *SPIRV::createBound(Module &M, Type *Ty, unsigned Space,
                                   const Twine &Name, const Descriptor &Where) {
  auto *Variable =
      new GlobalVariable(M, Ty, false, GlobalValue::ExternalLinkage, nullptr,
                         Name, nullptr, GlobalValue::NotThreadLocal, Space);
  auto Field = [&](uint64_t Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), Value));
  };
  Variable->setAlignment(Align(4));
  Variable->setMetadata(
      BindingMetadata,
      MDNode::get(M.getContext(), {Field(Where.Set), Field(Where.Number),
                                   Field(Where.IsWritable)}));
  return Variable;
}

/// On a buffer: the poison of what the IR keeps in it, and then names.
static constexpr StringLiteral ContentsMetadata = "spirv.contents";

static void setContents(GlobalVariable &Buffer, Type *Element,
                        ArrayRef<StringRef> Members) {
  SmallVector<Metadata *, 8> Fields = {
      ConstantAsMetadata::get(PoisonValue::get(Element)),
      MDString::get(Buffer.getContext(), Buffer.getName())};
  for (StringRef Name : Members)
    Fields.push_back(MDString::get(Buffer.getContext(), Name));
  Buffer.setMetadata(ContentsMetadata,
                     MDNode::get(Buffer.getContext(), Fields));
}

Type *SPIRV::getBufferElement(const Value &V) {
  const auto *Buffer = dyn_cast<GlobalVariable>(&V);
  const MDNode *Contents =
      Buffer ? Buffer->getMetadata(ContentsMetadata) : nullptr;
  return Contents
             ? mdconst::extract<Constant>(Contents->getOperand(0))->getType()
             : nullptr;
}

SmallVector<StringRef, 8> SPIRV::getBufferNames(const GlobalVariable &Buffer) {
  SmallVector<StringRef, 8> Names;
  for (const MDOperand &Name :
       Buffer.getMetadata(ContentsMetadata)->operands().drop_front())
    Names.push_back(cast<MDString>(Name)->getString());
  return Names;
}

static Type *getBlock(Type *Element, unsigned Length, unsigned Stride) {
  return getLaidStruct(Element->getContext(), {},
                       getLaidArray(Element, Length, Stride), 0,
                       /*IsBlock=*/true);
}

GlobalVariable *ResourceLowering::getVariable(const Binding &Where, Type *Ty,
                                              unsigned Space, bool IsWritable,
                                              Type *Element) {
  if (Where.Range != 1)
    Ty = ArrayType::get(Ty, Where.Range);
  GlobalVariable *&Variable =
      Variables[{Where.Set, Where.Number, Ty, Element, IsWritable}];
  if (Variable)
    return Variable;
  StringRef Name;
  getConstantStringInfo(Where.Call->getArgOperand(Where.Call->arg_size() - 1),
                        Name);
  Variable =
      createBound(B.M, Ty, Space, Name, {Where.Set, Where.Number, IsWritable});
  if (Element)
    setContents(*Variable, Element, {});
  return Variable;
}

static bool isBuffer(const Binding &Where) {
  return Where.Call->getType()->getTargetExtName() == "spirv.VulkanBuffer";
}

CallInst *SPIRV::asResourceCall(User *U, StringRef Name) {
  auto *Call = dyn_cast<CallInst>(U);
  StringRef Own =
      Call ? getShaderIntrinsicName(*Call->getCalledFunction()) : "";
  return Own.consume_front("resource.") && Own == Name ? Call : nullptr;
}

/// clang gives each member a variable of its own, and lists them after the one
/// that holds the handle.
void ResourceLowering::lowerConstantBuffer(const Binding &Where) {
  auto *Whole = cast<StructType>(
      cast<TargetExtType>(Where.Call->getType())->getTypeParameter(0));
  unsigned Rows = std::max<uint64_t>(
      divideCeil(BufferLayout(B, B.DL, /*Rows=*/true).getSize(Whole), 16), 1);
  GlobalVariable *Buffer = getVariable(
      Where, getBlock(FixedVectorType::get(B.getInt32Ty(), 4), Rows, 16),
      UniformSpace, false, Whole);
  const NamedMDNode *Lists = B.M.getNamedMetadata("hlsl.cbs");
  for (unsigned Number = 0; Lists && Number != Lists->getNumOperands();
       ++Number) {
    ArrayRef<MDOperand> List = Lists->getOperand(Number)->operands();
    auto *Holder = mdconst::dyn_extract_or_null<GlobalVariable>(
        List.empty() ? nullptr : List[0].get());
    if (!Holder || Holder->getValueType() != Where.Call->getType())
      continue;
    SmallVector<StringRef, 8> Names;
    for (auto [Member, Offset] :
         zip(Whole->elements(),
             B.DL.getStructLayout(Whole)->getMemberOffsets())) {
      if (isPadding(Member) || (List = List.drop_front(!List.empty())).empty())
        continue;
      auto *Own = mdconst::dyn_extract_or_null<GlobalVariable>(List[0]);
      Names.push_back(Own ? Own->getName() : "");
      if (Own && Own->getType() == Buffer->getType())
        Own->replaceAllUsesWith(B.CreatePtrAdd(Buffer, B.getInt64(Offset)));
    }
    if (any_of(Names, std::not_fn(&StringRef::empty)))
      setContents(*Buffer, Whole, Names);
  }
  for (User *U : make_early_inc_range(Where.Call->users()))
    if (isa<StoreInst>(U))
      cast<Instruction>(U)->eraseFromParent();
}

void ResourceLowering::lowerPushConstants() {
  for (GlobalVariable &Old : make_early_inc_range(B.M.globals())) {
    Type *Whole = Old.getValueType();
    if (Old.getAddressSpace() != PushSpace || Whole->isTargetExtTy() ||
        !Whole->isSized())
      continue;
    unsigned Words = std::max<uint64_t>(
        divideCeil(BufferLayout(B, B.DL).getSize(Whole), 4), 1);
    auto *Block =
        new GlobalVariable(B.M, getBlock(B.getInt32Ty(), Words, 4), false,
                           GlobalValue::ExternalLinkage, nullptr, "", &Old,
                           GlobalValue::NotThreadLocal, PushSpace);
    Block->takeName(&Old);
    setContents(*Block, Whole->isStructTy() ? Whole : StructType::get(Whole),
                {});
    Old.replaceAllUsesWith(Block);
    Old.eraseFromParent();
  }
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
  GlobalVariable *Variable =
      getVariable(Where, getBlock(B.getInt32Ty(), 0, 4), BufferSpace,
                  Handle->getIntParameter(1), Element);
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
    if (CallInst *Pointer = asResourceCall(U, "getpointer")) {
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
  for (const Binding &Where : Bindings) {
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

/// Null unless \p Handle is one image or sampler.
Value *ResourceLowering::loadHandle(Value *Handle) {
  const Binding *Where =
      find_if(Bindings, [&](const Binding &Own) { return Own.Call == Handle; });
  if (Where == Bindings.end() || Where->Range != 1)
    return nullptr;
  auto *Ty = cast<TargetExtType>(Handle->getType());
  if (Ty->getName() == "spirv.SignedImage")
    Ty = TargetExtType::get(B.getContext(), "spirv.Image", Ty->type_params(),
                            Ty->int_params());
  if (!isHandleType(Ty))
    return nullptr;
  return B.mark(
      OpLoad, Ty,
      B.typed(getVariable(*Where, Ty, ConstantSpace, /*IsWritable=*/true), Ty));
}

void ResourceLowering::run() {
  // Unoptimized IR makes a counter for every buffer.
  eraseUnusedCalls(B.M, "resource.counterhandle");
  eraseUnusedCalls(B.M, "resource.getpointer");
  eraseUnusedCalls(B.M, "resource.handle");
  if (!collect())
    return;
  numberImplicitBindings();
  lowerPushConstants();
  SmallVector<CallInst *, 8> Others;
  for (const Binding &Where : Bindings) {
    if (isConstantBuffer(Where.Call->getType()) && Where.Range == 1)
      lowerConstantBuffer(Where);
    else if (isBuffer(Where))
      continue;
    else if (Where.Call->getType()->getTargetExtName() != "spirv.Sampler")
      if (StringRef What =
              lowerTexture(B, *Where.Call,
                           [&](Value *Handle) { return loadHandle(Handle); });
          !What.empty())
        return refuse(*Where.Call, What);
    Others.push_back(Where.Call);
  }
  erase_if(Bindings, [&](const Binding &Where) {
    return is_contained(Others, Where.Call);
  });
  if (Instruction *Handle = lowerBuffers())
    return refuse(*Handle, Misuse);
  for (CallInst *Handle : Others) {
    if (!Handle->use_empty())
      return refuse(*Handle, Misuse);
    Handle->eraseFromParent();
  }
}

void SPIRV::lowerResources(MarkerBuilder &B) { ResourceLowering(B).run(); }
