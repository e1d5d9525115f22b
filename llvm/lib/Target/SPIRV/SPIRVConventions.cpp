// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reads and writes the side tables, which live in the module so that they
// survive -stop-after.

#include "SPIRVConventions.h"
#include "MCTargetDesc/SPIRVModuleStream.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

static constexpr StringLiteral FlatName = "spirv.flat";
static constexpr StringLiteral HandlesName = "spirv.handles";
static constexpr StringLiteral PointerName = "spirv.Pointer";
static constexpr StringLiteral StandInName = "spirv.stand_in";

bool SPIRV::isFlat(const Module &M) { return M.getNamedMetadata(FlatName); }
void SPIRV::setFlat(Module &M) { M.getOrInsertNamedMetadata(FlatName); }

EnumerantId SPIRV::getStorage(unsigned Space, bool Flat) {
  constexpr std::pair<AddressSpace, EnumerantId> Table[] = {
      {FunctionSpace, StorageFunction},
      {GlobalSpace, StorageCrossWorkgroup},
      {ConstantSpace, StorageUniformConstant},
      {LocalSpace, StorageWorkgroup},
      {GenericSpace, StorageGeneric},
      {InputSpace, StorageInput},
      {PrivateSpace, StoragePrivate},
      {BufferSpace, StorageStorageBuffer},
      {UniformSpace, StorageUniform},
      {PushSpace, StoragePushConstant}};
  if (Flat && Space == FunctionSpace)
    return StorageGeneric;
  for (auto [Known, Storage] : Table)
    if (Known == Space)
      return Storage;
  return NoEnumerant;
}

bool SPIRV::isValueType(Type *Ty, bool IsShader) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    unsigned Lanes = Vector->getNumElements();
    if (Lanes < 2 || (Lanes > 4 && (IsShader || (Lanes != 8 && Lanes != 16))))
      return false;
    Ty = Vector->getElementType();
  }
  if (Ty->isIntegerTy())
    return is_contained({1u, 8u, 16u, 32u, 64u}, Ty->getIntegerBitWidth());
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

bool SPIRV::isHandleType(Type *Ty) {
  auto *Handle = dyn_cast<TargetExtType>(Ty);
  if (!Handle)
    return false;
  if (Handle->getName() != "spirv.Image")
    return is_contained({"spirv.Sampler", "spirv.Event", "spirv.SampledImage"},
                        Handle->getName());
  return Handle->getNumTypeParameters() == 1 &&
         Handle->getNumIntParameters() >= ImageAccess &&
         !Handle->getIntParameter(ImageMultisampled) &&
         lookupEnumerantByValue("Dim", Handle->getIntParameter(ImageDim)) &&
         lookupEnumerantByValue("Format", Handle->getIntParameter(ImageFormat));
}

bool ExpressibleTypes::contains(Type *Ty) {
  if (!Ty->isAggregateType())
    return Ty->isPointerTy() || isHandleType(Ty) ||
           (isValueType(Ty, IsShader) && !Ty->isIntOrIntVectorTy(1));
  if (auto Found = Known.find(Ty); Found != Known.end())
    return Found->second;
  bool Fits = Ty->isArrayTy()
                  ? Ty->getArrayNumElements() - 1 < ModuleStream::MostOperands
                  : Ty->getStructNumElements() - 1 < ModuleStream::MostMembers;
  bool Result =
      Fits && all_of(Ty->subtypes(), [&](Type *Sub) { return contains(Sub); });
  return Known[Ty] = Result;
}

TargetExtType *SPIRV::getTypedPointer(Type *Pointee, EnumerantId Storage) {
  return TargetExtType::get(Pointee->getContext(), PointerName, Pointee,
                            unsigned(Storage));
}

std::optional<std::pair<Type *, EnumerantId>>
SPIRV::matchTypedPointer(Type *Ty) {
  auto *Pointer = dyn_cast<TargetExtType>(Ty);
  if (!Pointer || Pointer->getName() != PointerName)
    return std::nullopt;
  return {
      {Pointer->getTypeParameter(0), EnumerantId(Pointer->getIntParameter(0))}};
}

Type *SPIRV::getLaidStruct(LLVMContext &Context, ArrayRef<StringRef> Names,
                           ArrayRef<Type *> Members, ArrayRef<unsigned> Offsets,
                           bool IsBlock) {
  SmallVector<unsigned, 8> Numbers(Offsets);
  Numbers.push_back(IsBlock);
  return TargetExtType::get(
      Context, LaidStructName.str() + "," + join(Names, ","), Members, Numbers);
}

Type *SPIRV::getLaidArray(Type *Element, unsigned Length, unsigned Stride) {
  return TargetExtType::get(Element->getContext(), LaidArrayName, Element,
                            {Length, Stride});
}

Type *SPIRV::getSpecializedArray(LLVMContext &Context, unsigned Number) {
  return TargetExtType::get(Context, SpecializedArrayName, {}, Number);
}

Attribute SPIRV::createHandleAttribute(Module &M, Type *Ty) {
  NamedMDNode *Table = M.getOrInsertNamedMetadata(HandlesName);
  MDNode *Entry = MDNode::get(M.getContext(),
                              ConstantAsMetadata::get(PoisonValue::get(Ty)));
  size_t Index =
      std::distance(Table->op_begin(), find(Table->operands(), Entry));
  if (Index == Table->getNumOperands())
    Table->addOperand(Entry);
  return Attribute::get(M.getContext(), HandlesName, utostr(Index));
}

Type *SPIRV::getHandleType(const Module &M, AttributeSet Attrs) {
  unsigned Index = 0;
  if (!Attrs.hasAttribute(HandlesName) ||
      !to_integer(Attrs.getAttribute(HandlesName).getValueAsString(), Index))
    return nullptr;
  const MDNode *Entry = M.getNamedMetadata(HandlesName)->getOperand(Index);
  return mdconst::extract<Constant>(Entry->getOperand(0))->getType();
}

// No device has objects there. The addresses are beyond 57 bits, and would be
// those next to null on a device that ignores or tags the top byte.
std::optional<uint64_t> SPIRV::getStandIn(const GlobalVariable &Variable) {
  if (!Variable.hasMetadata(StandInName))
    return std::nullopt;
  return uint64_t(0x18 + Variable.getAddressSpace()) << 56;
}

void SPIRV::giveStandIn(GlobalVariable &Variable) {
  Variable.setMetadata(StandInName, MDNode::get(Variable.getContext(), {}));
}

static constexpr StringLiteral ScopeNames[] = {"", "device", "workgroup",
                                               "subgroup", "singlethread"};

StringRef SPIRV::getScopeName(Scope Which) { return ScopeNames[Which]; }

std::optional<Scope> SPIRV::parseScope(StringRef Name) {
  if (const auto *Found = find(ScopeNames, Name); Found != std::end(ScopeNames))
    return Scope(Found - ScopeNames);
  return StringSwitch<std::optional<Scope>>(Name)
      .Case("all_svm_devices", ScopeCrossDevice)
      .Case("work_group", ScopeWorkgroup)
      .Case("sub_group", ScopeSubgroup)
      .Case("work_item", ScopeInvocation)
      .Default(std::nullopt);
}

StringRef SPIRV::getNote(const Argument &Arg, StringRef Key) {
  const MDNode *Notes = Arg.getParent()->getMetadata(Key);
  if (!Notes || Arg.getArgNo() >= Notes->getNumOperands())
    return {};
  const auto *Note =
      dyn_cast_or_null<MDString>(Notes->getOperand(Arg.getArgNo()));
  return Note ? Note->getString() : "";
}

bool SPIRV::isKernel(const Function &F) {
  return !F.isDeclaration() && F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

bool SPIRV::isEntryPoint(const Function &F) {
  return isKernel(F) || (!F.isDeclaration() && F.hasFnAttribute("hlsl.shader"));
}

std::optional<std::array<unsigned, 3>>
SPIRV::getThreadCounts(const Function &F) {
  std::array<unsigned, 3> Counts = {1, 1, 1};
  if (const MDNode *Required = F.getMetadata("reqd_work_group_size")) {
    for (auto [Count, Size] : zip(Counts, Required->operands()))
      Count = mdconst::extract<ConstantInt>(Size)->getZExtValue();
    return Counts;
  }
  StringRef Rest = F.getFnAttribute("hlsl.numthreads").getValueAsString();
  for (unsigned &Count : Counts) {
    auto [Text, After] = Rest.split(',');
    if (!to_integer(Text.trim(), Count, 10) || Count == 0)
      return std::nullopt;
    Rest = After;
  }
  return Rest.empty() ? std::optional(Counts) : std::nullopt;
}
