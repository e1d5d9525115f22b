// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The images of an OpenCL kernel that is to be a shader. Only whole texels are
// read here, since the library does the sampling.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::SPIRV;

namespace {

class ImageLowering {
public:
  ImageLowering(MarkerBuilder &B, Argument &Arg, Value *Format);
  Value *lower(CallInst &Call, StringRef Name);

private:
  Value *load(Type *Lane);
  Value *lowerTexel(CallInst &Call, bool IsSigned);
  Value *lowerSize(StringRef Name, Type *Ty);

  MarkerBuilder &B;
  Argument &Arg;
  Value *Format;
  EnumerantId Dim;
  bool IsArray, IsStorage;
  SmallDenseMap<Type *, GlobalVariable *, 2> Variables;
};

} // namespace

ImageLowering::ImageLowering(MarkerBuilder &B, Argument &Arg, Value *Format)
    : B(B), Arg(Arg), Format(Format) {
  StringRef Kind = getNote(Arg, "kernel_arg_base_type");
  Dim = Kind.contains("buffer") ? DimBuffer
        : Kind.contains("1d")   ? Dim1D
        : Kind.contains("2d")   ? Dim2D
                                : Dim3D;
  IsArray = Kind.contains("array");
  IsStorage = getNote(Arg, "kernel_arg_access_qual") != "read_only";
}

/// Vulkan's type tells floats from integers. With no \p Lane, either will do.
Value *ImageLowering::load(Type *Lane) {
  if (!Lane)
    Lane = Variables.empty() || Variables.contains(B.getFloatTy())
               ? B.getFloatTy()
               : B.getInt32Ty();
  Type *Ty = TargetExtType::get(
      B.getContext(), "spirv.Image", Lane,
      {lookupEnumerant(Dim)->Value, 0, IsArray, 0, 1U + IsStorage, 0});
  GlobalVariable *&Variable = Variables[Lane];
  if (!Variable)
    Variable =
        createBound(B.M, Ty, ConstantSpace, getNote(Arg, "kernel_arg_name"),
                    {0, 1 + Arg.getArgNo(), IsStorage});
  return B.mark(OpLoad, Ty, B.typed(Variable, Ty));
}

Value *ImageLowering::lowerTexel(CallInst &Call, bool IsSigned) {
  bool Writes = Call.getType()->isVoidTy();
  Type *Texel = Writes ? Call.getArgOperand(Call.arg_size() - 1)->getType()
                       : Call.getType();
  if (Call.arg_size() != 2U + Writes || Texel->getPrimitiveSizeInBits() != 128)
    return nullptr;
  Inputs Operands = {load(Texel->getScalarType()), Call.getArgOperand(1)};
  if (Writes)
    Operands.push_back(Call.getArgOperand(2));
  if (IsSigned)
    Operands.push_back(ImageSignExtend);
  if (IsStorage)
    Operands.push_back(Writes ? CapabilityStorageImageWriteWithoutFormat
                              : CapabilityStorageImageReadWithoutFormat);
  return B.mark(Writes      ? OpImageWrite
                : IsStorage ? OpImageRead
                            : OpImageFetch,
                Call.getType(), Operands);
}

Value *ImageLowering::lowerSize(StringRef Name, Type *Ty) {
  unsigned Lanes =
      (Dim == DimBuffer ? 1 : lookupEnumerant(Dim)->Value + 1) + IsArray;
  return queryImageSize(B, load(nullptr), Lanes, IsStorage || Dim == DimBuffer,
                        Name == "height"                          ? 1
                        : Name == "depth" || Name == "array_size" ? 3
                                                                  : 0,
                        Ty);
}

Value *ImageLowering::lower(CallInst &Call, StringRef Name) {
  B.SetInsertPoint(&Call);
  if (Name.consume_front("read_image") || Name.consume_front("write_image"))
    return lowerTexel(Call, Name == "i");
  if (!Name.consume_front("get_image_") || Call.arg_size() != 1)
    return nullptr;
  if (Name.starts_with("channel_"))
    return B.CreateExtractElement(Format, B.getInt32(Name != "channel_order"));
  return Name.starts_with("num_") ? nullptr : lowerSize(Name, Call.getType());
}

bool SPIRV::lowerImage(MarkerBuilder &B, Argument &Arg, Value *Format) {
  ImageLowering Image(B, Arg, Format);
  // Queries come last, to share the variable of the accesses.
  for (bool Queries : {false, true}) {
    for (User *U : make_early_inc_range(Arg.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Call->getArgOperand(0) != &Arg)
        continue;
      std::string Whole = demangle(Call->getCalledFunction()->getName());
      StringRef Name = StringRef(Whole).split('(').first;
      if (Name.starts_with("get_") == Queries &&
          !StringRef(Whole).contains("msaa"))
        if (Value *Result = Image.lower(*Call, Name))
          replace(*Call, Result);
    }
  }
  return Arg.use_empty();
}
