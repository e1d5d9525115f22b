// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Makes a compute shader of an OpenCL kernel, once all its calls are inlined.
// docs/spirv-vulkan.md says where each argument goes. A pointer to a buffer is
// a device address, and so an integer like any other.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

/// What every device has room for.
constexpr unsigned MostPushedBytes = 128;

static bool isImage(const Argument &Arg) {
  return Arg.getType()->isPointerTy() &&
         getNote(Arg, "kernel_arg_base_type").starts_with("image") &&
         getNote(Arg, "kernel_arg_access_qual") != "none";
}

static bool isLocal(const Argument &Arg) {
  return Arg.getType() == PointerType::get(Arg.getContext(), LocalSpace);
}

static std::string getName(const Argument &Arg) {
  StringRef Name = getNote(Arg, "kernel_arg_name");
  return Name.empty() ? "arg" + utostr(Arg.getArgNo()) : Name.str();
}

/// What the host writes for \p Arg.
static Type *getHostType(MarkerBuilder &B, const Argument &Arg) {
  if (isImage(Arg))
    return FixedVectorType::get(B.getInt32Ty(), 2);
  if (getNote(Arg, "kernel_arg_base_type") == "sampler_t")
    return B.getInt32Ty();
  return Arg.hasByValAttr()             ? Arg.getParamByValType()
         : Arg.getType()->isPointerTy() ? B.getInt64Ty()
                                        : Arg.getType();
}

/// Narrow numbers in a block would ask more of the device, so they are words.
static Type *getMemberType(MarkerBuilder &B, Type *Ty) {
  if (isValueType(Ty, /*IsShader=*/true) && Ty->getScalarSizeInBits() >= 32)
    return Ty;
  uint64_t Words = divideCeil(B.DL.getTypeAllocSize(Ty), 4);
  return Words <= 1 ? B.getInt32Ty() : getLaidArray(B.getInt32Ty(), Words, 4);
}

/// Words go through a variable, which is promoted later.
static Value *loadArgument(MarkerBuilder &B, Argument &Arg,
                           GlobalVariable &Block, unsigned Index) {
  Type *Host = getHostType(B, Arg), *Member = getMemberType(B, Host);
  auto Load = [&](Type *Ty, ArrayRef<Input> Path) {
    Inputs Chain = {B.typed(&Block, Block.getValueType()), B.getInt32(Index)};
    append_range(Chain, Path);
    Value *Address =
        B.markPointer(OpAccessChain, Ty, B.getStorageOf(Block.getType()),
                      Block.getType(), Chain);
    return B.mark(OpLoad, Ty, B.typed(Address, Ty));
  };
  if (Member == Host && !Arg.hasByValAttr())
    return Load(Host, {});
  auto *Array = dyn_cast<TargetExtType>(Member);
  unsigned Words = Array ? Array->getIntParameter(0) : 1;
  AllocaInst *Copy = B.createVariable(
      Member == Host ? Host : ArrayType::get(B.getInt32Ty(), Words));
  Copy->setAlignment(std::max(
      {Copy->getAlign(), B.DL.getABITypeAlign(Host),
       Arg.hasByValAttr() ? Arg.getParamAlign().valueOrOne() : Align()}));
  for (unsigned Word = 0; Word != Words; ++Word)
    B.CreateStore(Array ? Load(B.getInt32Ty(), {B.getInt32(Word)})
                        : Load(Member, {}),
                  B.CreateConstGEP1_32(B.getInt32Ty(), Copy, Word));
  return Arg.hasByValAttr() ? static_cast<Value *>(Copy)
                            : B.CreateLoad(Host, Copy);
}

static GlobalVariable *createBlock(MarkerBuilder &B, Function &F) {
  SmallVector<std::string, 8> Names = {(F.getName() + "_arguments").str()};
  SmallVector<Type *, 8> Members;
  SmallVector<unsigned, 8> Offsets;
  uint64_t End = 0;
  for (Argument &Arg : make_filter_range(F.args(), std::not_fn(isLocal))) {
    Type *Host = getHostType(B, Arg);
    Align Own = Arg.hasByValAttr()
                    ? B.DL.getValueOrABITypeAlignment(Arg.getParamAlign(), Host)
                    : B.DL.getABITypeAlign(Host);
    Names.push_back(getName(Arg));
    Members.push_back(getMemberType(B, Host));
    Offsets.push_back(alignTo(End, std::max(Own, Align(4))));
    End = Offsets.back() + std::max<uint64_t>(B.DL.getTypeAllocSize(Host), 1);
  }
  Type *Ty = getLaidStruct(B.getContext(), to_vector_of<StringRef>(Names),
                           Members, Offsets, /*IsBlock=*/true);
  if (End > MostPushedBytes)
    return createBound(B.M, Ty, BufferSpace, Names[0], {0, 0, false});
  return new GlobalVariable(B.M, Ty, false, GlobalValue::ExternalLinkage,
                            nullptr, Names[0], nullptr,
                            GlobalValue::NotThreadLocal, PushSpace);
}

static void removeParameters(Function &F) {
  auto *Shader = Function::Create(FunctionType::get(F.getReturnType(), false),
                                  F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), Shader);
  Shader->setCallingConv(F.getCallingConv());
  Shader->addFnAttrs({F.getContext(), F.getAttributes().getFnAttrs()});
  Shader->copyMetadata(&F, 0);
  Shader->takeName(&F);
  Shader->splice(Shader->end(), &F);
  F.replaceAllUsesWith(Shader);
  F.eraseFromParent();
}

static void lowerKernel(MarkerBuilder &B, Function &F) {
  GlobalVariable *Block = createBlock(B, F);
  unsigned Index = 0;
  for (Argument &Arg : F.args()) {
    B.SetInsertPointPastAllocas(&F);
    Value *V = nullptr;
    if (isLocal(Arg))
      V = new GlobalVariable(
          B.M,
          getSpecializedArray(B.getContext(), FirstLocalSize + Arg.getArgNo()),
          false, GlobalValue::ExternalLinkage, nullptr, getName(Arg), nullptr,
          GlobalValue::NotThreadLocal, LocalSpace);
    else
      V = loadArgument(B, Arg, *Block, Index++);
    if (!isImage(Arg))
      Arg.replaceAllUsesWith(B.CreateBitOrPointerCast(V, Arg.getType()));
    else if (!lowerImage(B, Arg, V))
      return refuse(*cast<Instruction>(Arg.user_back()),
                    "in a shader, this use of the image '" + getName(Arg) +
                        "'");
  }
  removeParameters(F);
}

void SPIRV::lowerKernels(MarkerBuilder &B) {
  for (Function &F : make_early_inc_range(B.M))
    if (isKernel(F) && !F.arg_empty())
      lowerKernel(B, F);
}
