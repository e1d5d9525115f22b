// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Samplers, and the functions that read, write and describe images.

#include "Prepare/SPIRVBuiltins.h"
#include "Prepare/SPIRVPrepare.h"

using namespace llvm;
using namespace llvm::SPIRV;

TargetExtType *BuiltinCall::getImageType() const {
  Type *Image = Args[0]->getType();
  return isHandleType(Image) && Image->getTargetExtName() == "spirv.Image"
             ? cast<TargetExtType>(Image)
             : nullptr;
}

// A sampler's bit 0 is for normalized coordinates, the next three are its
// addressing mode, and bit 5 is for linear filtering.
Value *BuiltinCall::lowerSampler() {
  const auto *Known = dyn_cast<ConstantInt>(Args[0]);
  uint64_t Bits = Known ? Known->getZExtValue() : 0;
  const EnumerantInfo *Wrap = lookupEnumerantByValue("Wrap", Bits >> 1 & 7);
  if (!Known || !Wrap)
    return nullptr;
  return B.mark(OpConstantSampler, Ty,
                {Wrap->Self, Input::number(Bits & 1),
                 Bits & 0x20 ? FilterLinear : FilterNearest});
}

/// \p Levels is a level of detail, two gradients, or nothing. From 1.4, a
/// module can also say whether a texel is signed, as the image's format does.
void BuiltinCall::addImageOperands(Inputs &Operands,
                                   ArrayRef<Value *> Levels) const {
  auto Bit = [](EnumerantId Flag) { return lookupEnumerant(Flag)->Value; };
  unsigned Mask =
      Levels.empty() ? 0 : Bit(Levels.size() == 1 ? ImageLod : ImageGrad);
  if (B.MinorVersion >= 4 && !leavesVersionOpen(B.Target) &&
      Name.ends_with("i"))
    Mask |= Bit(Name.ends_with("ui") ? ImageZeroExtend : ImageSignExtend);
  if (Mask)
    Operands.push_back(lookupEnumerantByValue("Image", Mask)->Self);
  // OpenCL C pads a gradient in three dimensions.
  for (Value *Level : Levels)
    Operands.push_back(Level->getType()->getPrimitiveSizeInBits() == 128
                           ? B.CreateShuffleVector(Level, ArrayRef{0, 1, 2})
                           : Level);
}

Value *BuiltinCall::lowerReadImage() {
  bool IsSampled = isHandleType(Args[1]->getType());
  ArrayRef<Value *> Levels = ArrayRef(Args).drop_front(IsSampled ? 3 : 2);
  Inputs Operands = {Args[0], Args[1]};
  if (IsSampled) {
    Type *Pair = TargetExtType::get(B.getContext(), "spirv.SampledImage",
                                    getImageType());
    Operands = {B.mark(OpSampledImage, Pair, Operands), Args[2]};
  }
  if (!Levels.empty())
    Operands.push_back(CapabilityImageMipmap);
  Value *Finest = ConstantFP::get(B.getFloatTy(), 0);
  addImageOperands(Operands, IsSampled && Levels.empty() ? Finest : Levels);
  if (!IsSampled)
    return B.mark(OpImageRead, Ty, Operands);
  // A depth comes in the first of four lanes.
  Value *Texel = B.mark(OpImageSampleExplicitLod,
                        FixedVectorType::get(Ty->getScalarType(), 4), Operands);
  return Ty->isVectorTy() ? Texel
                          : B.CreateExtractElement(Texel, B.getInt32(0));
}

Value *BuiltinCall::lowerWriteImage() {
  Inputs Operands = {Args[0], Args[1], Args.back()};
  ArrayRef<Value *> Levels = ArrayRef(Args).drop_front(2).drop_back();
  if (!Levels.empty())
    Operands.push_back(CapabilityImageMipmap);
  addImageOperands(Operands, Levels);
  return B.mark(OpImageWrite, Ty, Operands);
}

Value *SPIRV::queryImageSize(MarkerBuilder &B, Value *Image, unsigned Lanes,
                             bool HasOneLevel, unsigned Axis, Type *Ty) {
  Type *Shape = Lanes == 1 ? static_cast<Type *>(B.getInt32Ty())
                           : FixedVectorType::get(B.getInt32Ty(), Lanes);
  Inputs Operands = {Image};
  if (!HasOneLevel)
    Operands.push_back(B.getInt32(0));
  if (B.IsShader)
    Operands.push_back(CapabilityImageQuery);
  Value *Sizes = B.mark(HasOneLevel ? OpImageQuerySize : OpImageQuerySizeLod,
                        Shape, Operands);
  if (Lanes == 1)
    return Sizes;
  // get_image_dim pads three sizes with a zero.
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return B.CreateShuffleVector(
        Sizes, Constant::getNullValue(Shape),
        to_vector<4>(seq<int>(Vector->getNumElements())));
  // The size of an array comes last.
  return B.CreateZExt(
      B.CreateExtractElement(Sizes, B.getInt32(std::min(Axis, Lanes - 1))), Ty);
}

Value *BuiltinCall::lowerImageSize(unsigned Axis) {
  TargetExtType *Image = getImageType();
  unsigned Dim = Image->getIntParameter(ImageDim);
  bool IsBuffer = Dim == lookupEnumerant(DimBuffer)->Value;
  return queryImageSize(B, Args[0],
                        (IsBuffer ? 1 : Dim + 1) +
                            Image->getIntParameter(ImageArrayed),
                        IsBuffer, Axis, Ty);
}

// OpenCL C's constants start at CLK_R and CLK_SNORM_INT8, and SPIR-V's at zero.
Value *BuiltinCall::lowerImageQuery(unsigned Opcode) {
  Value *Answer = B.mark(Opcode, Ty, {Args[0]});
  if (Opcode == OpImageQueryLevels)
    return Answer;
  return B.CreateAdd(Answer,
                     B.getInt32(Opcode == OpImageQueryOrder ? 0x10b0 : 0x10d0));
}
