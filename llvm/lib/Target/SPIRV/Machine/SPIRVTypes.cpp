// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Types, with the capabilities that they need, and plain constants.

#include "Machine/SPIRVDeclarations.h"
#include "llvm/Support/Format.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::SPIRV;

Declarations::Declarations(const Module &M, ModuleStream &Out)
    : M(M), DL(M.getDataLayout()), Out(Out),
      IsShader(Triple(M.getTargetTriple()).isSPIRVLogical()), IsFlat(isFlat(M)),
      WordTy(Type::getInt32Ty(M.getContext())),
      AddressTy(DL.getIntPtrType(M.getContext())), Expressible(IsShader) {
  // Whether a shader has addresses is known only at the end.
  Out.require(IsShader ? MemoryModelGLSL450 : MemoryModelOpenCL);
  for (const GlobalVariable &Variable : M.globals())
    if (getStandIn(Variable))
      SelfNaming.push_back(&Variable);

  // A runtime may offer only the built-in functions of this version.
  const NamedMDNode *Versions = M.getNamedMetadata("opencl.ocl.version");
  uint64_t Newest = 0;
  for (unsigned I = 0; Versions && I != Versions->getNumOperands(); ++I) {
    const MDNode *Pair = Versions->getOperand(I);
    auto Part = [&](unsigned Index) {
      auto *Number = Index < Pair->getNumOperands()
                         ? mdconst::dyn_extract_or_null<ConstantInt>(
                               Pair->getOperand(Index))
                         : nullptr;
      return Number ? Number->getZExtValue() : 0;
    };
    Newest = std::max(Newest, Part(0) * 100000 + Part(1) * 1000);
  }
  if (Newest)
    Out.emit(Out.Names, OpSource, {SourceOpenCL_C, Operand::number(Newest)});
}

Id Declarations::getType(Type *Ty) {
  if (Ty->isHalfTy())
    Out.require(CapabilityFloat16);
  return getTypeOnce(Ty);
}

Id Declarations::getTypeOnce(Type *Ty) {
  if (Id Known = Types.lookup(Ty); Known != Id::None)
    return Known;
  Id New = declareType(Ty);
  return Types[Ty] = New;
}

// A device with no half arithmetic still has vload_half and vstore_half, so a
// pointer to half asks for less than a value does.
Id Declarations::getPointerType(Type *Pointee, EnumerantId Storage) {
  if (Id Known = PointerTypes.lookup({Pointee, Storage}); Known != Id::None)
    return Known;
  Id New = Out.intern(OpTypePointer, Id::None, {Storage, getTypeOnce(Pointee)});
  return PointerTypes[{Pointee, Storage}] = New;
}

void Declarations::finish() {
  if (IsShader)
    Out.emit(Out.Model, OpMemoryModel,
             {Out.has(StoragePhysicalStorageBuffer)
                  ? AddressingPhysicalStorageBuffer64
                  : AddressingLogical,
              MemoryModelGLSL450});
  else
    Out.emit(Out.Model, OpMemoryModel,
             {AddressTy == WordTy ? AddressingPhysical32 : AddressingPhysical64,
              MemoryModelOpenCL});
  for (const GlobalVariable &Variable : M.globals())
    if (!IsShader && !Variable.isDeclarationForLinker() &&
        !Variable.isDiscardableIfUnused() && !Variable.hasAppendingLinkage())
      getVariable(Variable);
  if (Types.contains(Type::getHalfTy(M.getContext())) &&
      !Out.has(CapabilityFloat16))
    Out.require(CapabilityFloat16Buffer);
}

Id Declarations::declareType(Type *Ty) {
  if (Ty->isVoidTy())
    return Out.intern(OpTypeVoid, Id::None);
  if (Ty->isIntegerTy(1))
    return Out.intern(OpTypeBool, Id::None);
  if (Ty->isPointerTy())
    return getType(AddressTy);
  if (Ty->isAggregateType())
    return declareAggregate(Ty);
  if (auto Typed = matchTypedPointer(Ty))
    return getPointerType(Typed->first, Typed->second);
  if (auto *Own = dyn_cast<TargetExtType>(Ty))
    return isHandleType(Own) ? declareHandle(Own) : declareLaidOut(Own);
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    if (Vector->getNumElements() > 4)
      Out.require(CapabilityVector16);
    return Out.intern(OpTypeVector, Id::None,
                      {getType(Vector->getElementType()),
                       Operand::number(Vector->getNumElements())});
  }
  unsigned Bits = Ty->getScalarSizeInBits();
  if (Ty->isFloatingPointTy()) {
    Out.require(Bits == 64 ? CapabilityFloat64 : NoEnumerant);
    return Out.intern(OpTypeFloat, Id::None, Operand::number(Bits));
  }
  if (Bits != 32)
    Out.require(Bits == 8    ? CapabilityInt8
                : Bits == 16 ? CapabilityInt16
                             : CapabilityInt64);
  return Out.intern(OpTypeInt, Id::None,
                    {Operand::number(Bits), Operand::number(0)});
}

Id Declarations::declareAggregate(Type *Ty) {
  if (auto *Array = dyn_cast<ArrayType>(Ty)) {
    Id Element = getType(Array->getElementType());
    uint64_t Length = Array->getNumElements();
    return Out.intern(
        OpTypeArray, Id::None,
        {Element,
         getConstant(isUInt<32>(Length) ? WordTy : AddressTy, Length)});
  }
  Operands Members;
  for (Type *Member : Ty->subtypes())
    Members.push_back(getType(Member));
  Id Struct = Out.define(Out.Globals, OpTypeStruct, Id::None, Members);
  if (cast<StructType>(Ty)->isPacked())
    Out.decorate(Struct, DecorationCPacked);
  return Struct;
}

Id Declarations::declareLaidOut(TargetExtType *Ty) {
  ArrayRef<unsigned> Numbers = Ty->int_params();
  if (Ty->getName() == SpecializedArrayName) {
    Id Word = getType(WordTy), Bytes = getSpecialized(Numbers[0], WordTy, 4);
    Id Words = fold(OpShiftRightLogical, Word,
                    {fold(OpIAdd, Word, {Bytes, getWord(3)}), getWord(2)});
    return Out.intern(OpTypeArray, Id::None, {Word, Words});
  }
  Operands Parts;
  for (Type *Part : Ty->type_params())
    Parts.push_back(getType(Part));
  if (Ty->getName() == LaidArrayName) {
    if (Numbers[0])
      Parts.push_back(getWord(Numbers[0]));
    Id Array =
        Out.define(Out.Globals, Numbers[0] ? OpTypeArray : OpTypeRuntimeArray,
                   Id::None, Parts);
    Out.decorate(Array, DecorationArrayStride, Operand::number(Numbers[1]));
    return Array;
  }
  Id Struct = Out.define(Out.Globals, OpTypeStruct, Id::None, Parts);
  if (Numbers.back())
    Out.decorate(Struct, DecorationBlock);
  auto [Name, Rest] = Ty->getName().split(',').second.split(',');
  if (!Name.empty())
    Out.emit(Out.Names, OpName, {Struct, Operand::string(Name)});
  for (auto [Index, Offset] : enumerate(Numbers.drop_back())) {
    Out.emit(Out.Annotations, OpMemberDecorate,
             {Struct, Operand::number(Index), DecorationOffset,
              Operand::number(Offset)});
    std::tie(Name, Rest) = Rest.split(',');
    if (!Name.empty())
      Out.emit(Out.Names, OpMemberName,
               {Struct, Operand::number(Index), Operand::string(Name)});
  }
  return Struct;
}

Id Declarations::declareHandle(TargetExtType *Ty) {
  if (Ty->getName() == "spirv.Event")
    return Out.intern(OpTypeEvent, Id::None);
  if (Ty->getName() == "spirv.SampledImage")
    return Out.intern(OpTypeSampledImage, Id::None,
                      {getType(Ty->getTypeParameter(0))});
  if (!IsShader)
    Out.require(CapabilityImageBasic);
  if (Ty->getName() == "spirv.Sampler")
    return Out.intern(OpTypeSampler, Id::None);

  auto Named = [&](StringRef Kind, ImageField Field) {
    return lookupEnumerantByValue(Kind, Ty->getIntParameter(Field))->Self;
  };
  EnumerantId Dim = Named("Dim", ImageDim);
  Operands Inputs = {getType(Ty->getTypeParameter(0)), Dim};
  for (ImageField Field :
       {ImageDepth, ImageArrayed, ImageMultisampled, ImageSampled})
    Inputs.push_back(Operand::number(Ty->getIntParameter(Field)));
  Inputs.push_back(Named("Format", ImageFormat));
  if (Dim == DimBuffer && Ty->getIntParameter(ImageSampled) == 2)
    Out.require(CapabilityImageBuffer);
  if (Dim == Dim1D && Ty->getIntParameter(ImageSampled) == 2)
    Out.require(CapabilityImage1D);
  if (Ty->getNumIntParameters() > ImageAccess) {
    Inputs.push_back(Named("Access", ImageAccess));
    if (Inputs.back().Value == AccessReadWrite)
      Out.require(CapabilityImageReadWrite);
  }
  return Out.intern(OpTypeImage, Id::None, Inputs);
}

// Each access gives its own type, so any type of the right size will do.
Type *Declarations::getStoredType(Type *Ty) {
  if (IsShader || Expressible.contains(Ty))
    return Ty;
  uint64_t Size = Ty->isSized() ? DL.getTypeAllocSize(Ty) : 0;
  return ArrayType::get(Type::getInt8Ty(M.getContext()),
                        std::max<uint64_t>(Size, 1));
}

/// How spirv-as spells a float: in decimal, or in hexadecimal with the exponent
/// that infinities and NaNs have in the format.
static SmallString<32> spellFloat(const APFloat &Value) {
  SmallString<32> Text;
  if (Value.isFinite()) {
    APFloat Exact = Value;
    bool Inexact = false;
    // The shortest text for a half would be read as a float, and cut short.
    if (&Value.getSemantics() == &APFloat::IEEEhalf())
      Exact.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &Inexact);
    Exact.toString(Text, 0, 6);
    return Text;
  }
  unsigned Bits = APFloat::semanticsPrecision(Value.getSemantics()) - 1;
  uint64_t Fraction = Value.bitcastToAPInt().trunc(Bits).getZExtValue();
  raw_svector_ostream(Text)
      << (Value.isNegative() ? "-0x1." : "0x1.")
      << format_hex_no_prefix(Fraction << (-Bits % 4), divideCeil(Bits, 4))
      << "p+" << APFloat::semanticsMaxExponent(Value.getSemantics()) + 1;
  return Text;
}

Id Declarations::getConstant(Type *Ty, uint64_t Bits) {
  unsigned Width = Ty->getScalarSizeInBits();
  Bits &= maskTrailingOnes<uint64_t>(Width);
  if (Id Known = Constants.lookup({Ty, Bits}); Known != Id::None)
    return Known;
  Id Type = getType(Ty), New = Id::None;
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    New = Out.intern(OpConstantComposite, Type,
                     Operands(Vector->getNumElements(),
                              getConstant(Ty->getScalarType(), Bits)));
  } else if (Width == 1) {
    New = Out.intern(Bits ? OpConstantTrue : OpConstantFalse, Type);
  } else {
    SmallString<32> Text;
    if (Ty->isFloatingPointTy())
      Text = spellFloat(APFloat(Ty->getFltSemantics(), APInt(Width, Bits)));
    New = Out.intern(OpConstant, Type, Operand::number(Bits, Width, Text));
  }
  return Constants[{Ty, Bits}] = New;
}

Id Declarations::getSpecialized(uint32_t Number, Type *Ty, uint64_t Bits) {
  if (Id Known = Specialized.lookup({Number, Ty, Bits}); Known != Id::None)
    return Known;
  unsigned Width = Ty->getScalarSizeInBits();
  SmallString<32> Text;
  if (Ty->isFloatingPointTy())
    Text = spellFloat(APFloat(Ty->getFltSemantics(), APInt(Width, Bits)));
  Id New = Width == 1
               ? Out.define(Out.Globals,
                            Bits ? OpSpecConstantTrue : OpSpecConstantFalse,
                            getType(Ty), {})
               : Out.define(Out.Globals, OpSpecConstant, getType(Ty),
                            Operand::number(Bits, Width, Text));
  Out.decorate(New, DecorationSpecId, Operand::number(Number));
  return Specialized[{Number, Ty, Bits}] = New;
}

Id Declarations::getExtendedSet() {
  return Out.intern(OpExtInstImport, Id::None,
                    Operand::string(IsShader ? "GLSL.std.450" : "OpenCL.std"));
}
