// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers accesses to images and buffers. The words of a descriptor are
// marked inreg, for the pass that makes lanes take turns. The words of an
// operand of no fixed size follow their number.

#include "MCTargetDesc/AMDGPUSyntax.h"
#include "Prepare/AMDGPUPrepare.h"
#include "Select/AMDGPUTables.h"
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
  return ID == Intrinsic::amdgcn_raw_buffer_load_format ||
         ID == Intrinsic::amdgcn_raw_buffer_store_format ||
         ID == Intrinsic::amdgcn_struct_buffer_load_format ||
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

static bool isVolatile(const Value *Policy) { return getNumber(Policy) >> 31; }

/// The bits of an intrinsic's policy that the chip has.
static unsigned getPolicy(const Value *Given, unsigned Opcode, const Chip &C) {
  if (!C.has(Opcode))
    return 0;
  uint64_t Bits = getNumber(Given), Policy = 0;
  if (isVolatile(Given))
    Bits |= C.Caches.Volatile[getDesc(Opcode).mayStore()];
  for (const Option &O : listOptions(Opcode, C))
    if (O.Of == Field::Policy &&
        !spellOption(O, int64_t(Bits), Opcode, C.Gen).empty())
      Policy |= Bits & maxUIntN(O.Width) << O.Shift;
  return Policy;
}

// The arguments are the descriptor, an offset for each lane, one for all, and
// the policy.
static Value *lowerRaw(IRBuilderBase &B, IntrinsicInst &I, Value *Data,
                       ArrayRef<Value *> Args, const Chip &C) {
  Type *Ty = Data ? Data->getType() : I.getType();
  unsigned Bits = Ty->isAggregateType()
                      ? 0
                      : unsigned(I.getDataLayout().getTypeSizeInBits(Ty));
  if (!Bits || (Bits % 32 && Bits != 8 && Bits != 16))
    return refuseOn(C, I);
  SmallVector<Value *, 8> Words =
      Data ? toWords(B, Data) : SmallVector<Value *, 8>();
  for (unsigned Done = 0; Done != Bits / 8;) {
    unsigned Bytes = std::min(Bits / 8 - Done, 16U),
             Count = divideCeil(Bytes, 4);
    unsigned Opcode =
        findAccess(BufferSpace, Data ? Access::Store : Access::Load, Bytes);
    Operands Ops(B);
    Ops.addScalars(Args[0]);
    Ops.add(Args[1]);
    Ops.addScalars(Args[2]);
    if (Data)
      Ops.add(ArrayRef(Words).slice(Done / 4, Count));
    Ops.add({B.getInt32(Done), B.getInt32(getPolicy(Args[3], Opcode, C))});
    Value *Result = Ops.finish(
        Opcode,
        Data ? B.getVoidTy()
             : (Count == 1 ? static_cast<Type *>(B.getInt32Ty())
                           : FixedVectorType::get(B.getInt32Ty(), Count)),
        Count);
    if (!Data)
      append_range(Words, toWords(B, Result));
    Done += Bytes;
  }
  return Data ? Data : fromWords(B, Words, Ty);
}

static Value *lowerFormatted(IRBuilderBase &B, IntrinsicInst &I, Value *Data,
                             ArrayRef<Value *> Args, const Chip &C) {
  Type *Ty = Data ? Data->getType() : I.getType();
  unsigned Bits = Ty->getScalarSizeInBits(), Count = Bits / 8;
  if (Ty->isStructTy() || (Bits != 16 && Bits != 32) ||
      (Data && Ty->getPrimitiveSizeInBits() != 4 * Bits))
    return refuseOn(C, I);
  Operands Ops(B);
  Ops.addScalars(Args[0]);
  // A structured buffer has an index before the offset.
  bool IsRaw = Args.size() == 4;
  Ops.add(Args.drop_front().drop_back(2));
  Ops.addScalars(Args.end()[-2]);
  if (Data)
    Ops.add(toWords(B, Data));

  static constexpr unsigned Opcodes[2][2][2] = {
      {{BUFFER_LOAD_FORMAT_XYZW, BUFFER_LOAD_FORMAT_XYZW_RAW},
       {BUFFER_LOAD_FORMAT_D16_XYZW, BUFFER_LOAD_FORMAT_D16_XYZW_RAW}},
      {{BUFFER_STORE_FORMAT_XYZW, BUFFER_STORE_FORMAT_XYZW_RAW},
       {BUFFER_STORE_FORMAT_D16_XYZW, BUFFER_STORE_FORMAT_D16_XYZW_RAW}}};
  unsigned Opcode = Opcodes[bool(Data)][Bits == 16][IsRaw];
  Ops.add({B.getInt32(0), B.getInt32(getPolicy(Args.back(), Opcode, C))});
  return Ops.finish(Opcode, I.getType(), Count);
}

/// The first so many elements of a result are all that is used.
static unsigned countUsedElements(const IntrinsicInst &I) {
  unsigned Count = 1;
  for (const User *U : I.users()) {
    const auto *Extract = dyn_cast<ExtractElementInst>(U);
    const auto *Index =
        Extract ? dyn_cast<ConstantInt>(Extract->getIndexOperand()) : nullptr;
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(U);
        Shuffle && Shuffle->getOperand(1) != &I) {
      for (int Lane : Shuffle->getShuffleMask())
        Count = Lane < 4 ? std::max<unsigned>(Count, Lane + 1) : Count;
    } else {
      Count =
          std::max<unsigned>(Count, Index ? Index->getLimitedValue(3) + 1 : 4);
    }
  }
  return Count;
}

static Value *lowerImage(IRBuilderBase &B, IntrinsicInst &I, Value *Data,
                         ArrayRef<Value *> Args, const Chip &C) {
  static constexpr StringLiteral Shapes[] = {
      "1d", "2d", "3d", "cube", "1darray", "2darray", "2dmsaa", "2darraymsaa"};
  // The channels, the address, the image, perhaps a sampler and whether it
  // normalizes, whether to report faults, and the cache policy.
  auto [Operation, Shape] = splitName(I.getIntrinsicID());
  unsigned Opcode = findOpcode(Operation);
  bool Samples = Args[Args.size() - 3]->getType()->isIntegerTy(1);
  ArrayRef<Value *> Tail = Args.take_back(Samples ? 5 : 3);
  Type *Ty = Data ? Data->getType() : I.getType();
  unsigned Channels = getNumber(Args[0]) & 15;
  if (!Channels)
    return Data ? Data : PoisonValue::get(Ty);
  // A result holds the channels that are on, in order. A gather has four of
  // one.
  if (!Data && Opcode != IMAGE_GATHER4_LZ)
    for (int Used = int(countUsedElements(I)); popcount(Channels) > Used;)
      Channels ^= bit_floor(Channels);
  SmallVector<Value *, 12> Address;
  if (Ty->isStructTy() || getNumber(Args[Args.size() - 2]))
    return refuseOn(C, I, "this form of");
  for (Value *Part : Args.drop_front().drop_back(Tail.size()))
    Address.push_back(Part->getType()->isIntegerTy()
                          ? B.CreateZExt(Part, B.getInt32Ty())
                          : B.CreateFPExt(Part, B.getFloatTy()));

  bool Halves = Ty->getScalarSizeInBits() == 16;
  unsigned Count = divideCeil(
      Opcode == IMAGE_GATHER4_LZ ? 4 : popcount(Channels), Halves ? 2 : 1);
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
  for (size_t Number : std::initializer_list<size_t>{
           Address.size(), Channels, size_t(find(Shapes, Shape) - Shapes),
           !Samples || getNumber(Tail[2]), getPolicy(Args.back(), Opcode, C),
           Shape.contains("array") || Shape == "cube", Halves})
    Ops.add(B.getInt32(Number));
  return Ops.finish(Opcode, I.getType(), Count);
}

Value *AMDGPU::lowerResourceAccess(IRBuilderBase &B, IntrinsicInst &I,
                                   const Chip &C) {
  Intrinsic::ID ID = I.getIntrinsicID();
  bool IsRaw = ID == Intrinsic::amdgcn_raw_buffer_load ||
               ID == Intrinsic::amdgcn_raw_buffer_store;
  if (!IsRaw && !isFormatted(ID) && !findOpcode(splitName(ID).first))
    return nullptr;
  SmallVector<Value *, 16> All(I.args());
  Value *Data = I.getType()->isVoidTy() ? All[0] : nullptr;
  Value *Result = (IsRaw             ? lowerRaw
                   : isFormatted(ID) ? lowerFormatted
                                     : lowerImage)(
      B, I, Data, ArrayRef(All).drop_front(bool(Data)), C);
  if (isVolatile(All.back()))
    perform(B, WAIT_FOR_ALL);
  return Result;
}
