// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers accesses to images and typed buffers. The words of a descriptor are
// marked inreg, for the pass that makes lanes take turns. The words of an
// operand of no fixed size follow their number.

#include "AMDGPUSubtarget.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

class Operands {
public:
  explicit Operands(IRBuilderBase &B) : B(B) {}

  void add(ArrayRef<Value *> More) { append_range(Args, More); }
  void addCounted(ArrayRef<Value *> Words) {
    add(B.getInt32(Words.size()));
    add(Words);
  }
  void addScalars(Value *V) {
    for (Value *Word : toWords(B, V)) {
      Scalars.push_back(Args.size());
      add(Word);
    }
  }
  /// Performs the access, and makes a \p Ty of its \p Count words.
  Value *finish(unsigned Opcode, Type *Ty, unsigned Count);

private:
  IRBuilderBase &B;
  SmallVector<Value *, 24> Args;
  SmallVector<unsigned, 12> Scalars;
};

} // namespace

Value *Operands::finish(unsigned Opcode, Type *Ty, unsigned Count) {
  CallInst *Call = perform(
      B, Opcode, Ty->isVoidTy() ? Ty : ArrayType::get(B.getInt32Ty(), Count),
      Args);
  for (unsigned Index : Scalars)
    Call->addParamAttr(Index + 1, Attribute::InReg);
  if (Ty->isVoidTy())
    return Call;
  return fromWords(
      B,
      map_to_vector(seq(Count),
                    [&](unsigned I) { return B.CreateExtractValue(Call, I); }),
      Ty);
}

static bool isFormatted(Intrinsic::ID ID) {
  return ID == Intrinsic::amdgcn_struct_buffer_load_format ||
         ID == Intrinsic::amdgcn_struct_buffer_store_format;
}

/// The operation and the shape in an image intrinsic's name.
static std::pair<StringRef, StringRef> splitName(Intrinsic::ID ID) {
  StringRef Name = Intrinsic::getBaseName(ID);
  return Name.consume_front("llvm.amdgcn.image.") ? Name.rsplit('.')
                                                  : std::pair("", "");
}

static unsigned findOpcode(StringRef Operation) {
  return StringSwitch<unsigned>(Operation)
      .Case("load", IMAGE_LOAD)
      .Case("load.mip", IMAGE_LOAD_MIP)
      .Case("store", IMAGE_STORE)
      .Case("store.mip", IMAGE_STORE_MIP)
      .Case("getresinfo", IMAGE_GET_RESINFO)
      .Case("sample", IMAGE_SAMPLE)
      .Case("sample.d", IMAGE_SAMPLE_D)
      .Case("sample.l", IMAGE_SAMPLE_L)
      .Case("sample.lz", IMAGE_SAMPLE_LZ)
      .Case("gather4.lz", IMAGE_GATHER4_LZ)
      .Default(0);
}

bool AMDGPU::isImageIntrinsic(Intrinsic::ID ID) {
  return isFormatted(ID) || findOpcode(splitName(ID).first);
}

static uint64_t getNumber(const Value *V) {
  return cast<ConstantInt>(V)->getZExtValue();
}

static Value *lowerFormatted(IRBuilderBase &B, IntrinsicInst &I, Value *Data,
                             ArrayRef<Value *> Args) {
  Type *Ty = Data ? Data->getType() : I.getType();
  unsigned Bits = Ty->getScalarSizeInBits(), Count = Bits / 8;
  if (Ty->isStructTy() || (Bits != 16 && Bits != 32) ||
      (Data && Ty->getPrimitiveSizeInBits() != 4 * Bits))
    return refuse(I, "the intrinsic " + I.getCalledFunction()->getName());
  Operands Ops(B);
  Ops.addScalars(Args[0]);
  Ops.add({Args[1], Args[2]});
  Ops.addScalars(Args[3]);
  if (Data)
    Ops.add(toWords(B, Data));
  Ops.add({B.getInt32(0), B.getInt32(getNumber(Args[4]) & (GLC | SLC))});
  static constexpr unsigned Opcodes[2][2] = {
      {BUFFER_LOAD_FORMAT_XYZW, BUFFER_LOAD_FORMAT_D16_XYZW},
      {BUFFER_STORE_FORMAT_XYZW, BUFFER_STORE_FORMAT_D16_XYZW}};
  return Ops.finish(Opcodes[bool(Data)][Bits == 16], I.getType(), Count);
}

Value *AMDGPU::lowerImageIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                                   const AMDGPUSubtarget &ST) {
  SmallVector<Value *, 16> All(I.args());
  Value *Data = I.getType()->isVoidTy() ? All[0] : nullptr;
  ArrayRef<Value *> Args = ArrayRef(All).drop_front(bool(Data));
  if (isFormatted(I.getIntrinsicID()))
    return lowerFormatted(B, I, Data, Args);

  // The channels, the address, the image, perhaps a sampler and whether it
  // normalizes, whether to report faults, and the cache policy.
  auto [Operation, Shape] = splitName(I.getIntrinsicID());
  unsigned Opcode = findOpcode(Operation);
  bool Samples = Args[Args.size() - 3]->getType()->isIntegerTy(1);
  ArrayRef<Value *> Tail = Args.take_back(Samples ? 5 : 3);
  Type *Ty = Data ? Data->getType() : I.getType();
  unsigned Options = getNumber(Args[0]) & 15;
  if (!Options)
    return Data ? Data : PoisonValue::get(Ty);
  SmallVector<Value *, 12> Address;
  bool IsUsual = !Ty->isStructTy() && !getNumber(Args[Args.size() - 2]) &&
                 !(ST.isCDNA2() && Samples && Opcode != IMAGE_SAMPLE);
  for (Value *Part : Args.drop_front().drop_back(Tail.size()))
    Address.push_back(Part->getType()->isIntegerTy()
                          ? B.CreateZExt(Part, B.getInt32Ty())
                          : B.CreateFPExt(Part, B.getFloatTy()));
  if (!IsUsual)
    return refuse(I, "on " + ST.getCPU() + ", this form of " +
                         I.getCalledFunction()->getName());

  bool Halves = Ty->getScalarSizeInBits() == 16;
  unsigned Count = divideCeil(
      Opcode == IMAGE_GATHER4_LZ ? 4 : popcount(Options), Halves ? 2 : 1);
  uint64_t Policy = getNumber(Args.back());
  Options |= (!Samples || getNumber(Tail[2]) ? ImageUnnormalized : 0) |
             (Shape.contains("array") || Shape == "cube" ? ImageIsArray : 0) |
             (Policy & GLC ? ImageGLC : 0) | (Policy & SLC ? ImageSLC : 0) |
             (Halves ? ImageHalves : 0);
  Operands Ops(B);
  if (Data) {
    SmallVector<Value *, 8> Words = toWords(B, Data);
    Words.resize(Count, B.getInt32(0));
    Ops.addCounted(Words);
  }
  Ops.addCounted(Address);
  Ops.addScalars(Tail[0]);
  if (Samples)
    Ops.addScalars(Tail[1]);
  Ops.add(B.getInt32(Options));
  return Ops.finish(Opcode, I.getType(), Count);
}
