// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Typed buffers and textures, which are both images: their texels, reached by a
// pointer, and sampling.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

using Loader = function_ref<Value *(Value *)>;

static bool isSigned(const Value &Handle) {
  return Handle.getType()->getTargetExtName() == "spirv.SignedImage";
}

static bool hasTexels(Value *Image, Type *Ty) {
  return Image && Image->getType()->getTargetExtName() == "spirv.Image" &&
         Ty->getScalarSizeInBits() == 32 &&
         isValueType(Ty, /*IsShader=*/true) &&
         Ty->getScalarType() ==
             cast<TargetExtType>(Image->getType())->getTypeParameter(0);
}

static int countLanes(Type *Ty) {
  return int(Ty->getPrimitiveSizeInBits() / 32);
}

/// A texel has four lanes, whatever the format keeps.
static Value *read(MarkerBuilder &B, unsigned Opcode, Type *Ty,
                   ArrayRef<Input> Operands) {
  Value *Texel =
      B.mark(Opcode, FixedVectorType::get(Ty->getScalarType(), 4), Operands);
  return Ty->isVectorTy()
             ? B.CreateShuffleVector(Texel,
                                     createSequentialMask(0, countLanes(Ty), 0))
             : B.CreateExtractElement(Texel, B.getInt32(0));
}

static bool lowerAccess(MarkerBuilder &B, CallInst &Pointer,
                        Instruction &Access, Loader Load) {
  if (getLoadStorePointerOperand(&Access) != &Pointer)
    return false;
  B.SetInsertPoint(&Access);
  Value *Handle = Pointer.getArgOperand(0), *Image = Load(Handle);
  Type *Ty = getLoadStoreType(&Access);
  if (!hasTexels(Image, Ty))
    return false;
  auto *Kind = cast<TargetExtType>(Image->getType());
  bool IsLoad = isa<LoadInst>(Access),
       IsWritable = Kind->getIntParameter(ImageSampled) == 2;
  Inputs Operands = {Image, Pointer.getArgOperand(1)};
  if (!IsLoad)
    Operands.push_back(B.CreateShuffleVector(
        B.spread(Access.getOperand(0),
                 FixedVectorType::get(Ty->getScalarType(), 4)),
        createSequentialMask(0, countLanes(Ty), 4 - countLanes(Ty))));
  if (isSigned(*Handle))
    Operands.push_back(ImageSignExtend);
  if (IsWritable && !Kind->getIntParameter(ImageFormat))
    Operands.push_back(IsLoad ? CapabilityStorageImageReadWithoutFormat
                              : CapabilityStorageImageWriteWithoutFormat);
  replace(Access, IsLoad ? read(B, IsWritable ? OpImageRead : OpImageFetch, Ty,
                                Operands)
                         : B.mark(OpImageWrite, Access.getType(), Operands));
  return true;
}

/// It takes a texture, a sampler, a place and a level of detail.
static void lowerSample(MarkerBuilder &B, CallInst &Call, Loader Load) {
  B.SetInsertPoint(&Call);
  Value *Image = Load(Call.getArgOperand(0)),
        *Sampler = Call.arg_size() == 4 ? Load(Call.getArgOperand(1)) : nullptr;
  if (!hasTexels(Image, Call.getType()) || !Sampler ||
      Sampler->getType()->getTargetExtName() != "spirv.Sampler")
    return;
  Type *Pair = TargetExtType::get(B.getContext(), "spirv.SampledImage",
                                  Image->getType());
  replace(Call,
          read(B, OpImageSampleExplicitLod, Call.getType(),
               {B.mark(OpSampledImage, Pair, {Image, Sampler}),
                Call.getArgOperand(2),
                isSigned(*Call.getArgOperand(0)) ? ImageSignedLod : ImageLod,
                Call.getArgOperand(3)}));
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

StringRef SPIRV::lowerTexture(MarkerBuilder &B, CallInst &Handle, Loader Load) {
  if (B.MinorVersion < 4 && isSigned(Handle))
    return "a typed buffer of signed integers before SPIR-V 1.4";
  for (User *U : make_early_inc_range(Handle.users())) {
    if (CallInst *Sample = asResourceCall(U, "samplelevel")) {
      lowerSample(B, *Sample, Load);
    } else if (CallInst *Pointer = asResourceCall(U, "getpointer")) {
      for (User *Access : make_early_inc_range(Pointer->users())) {
        // An image is written a whole texel at a time.
        if (writesPart(*Pointer, *Access))
          return "writing part of a typed buffer's element";
        if (!lowerAccess(B, *Pointer, *cast<Instruction>(Access), Load))
          return {};
      }
      Pointer->eraseFromParent();
    }
  }
  return {};
}
