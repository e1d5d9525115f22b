// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers the intrinsics of buffers, and the loads that go straight to LDS.

#include "Prepare/AMDGPUAccessOperands.h"
#include "Select/AMDGPUTables.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace AMDGPU;

namespace {
/// An intrinsic's arguments are its data, the descriptor, an index if the
/// buffer is structured, an offset for each lane, one for all, and last the
/// policy.
class BufferAccess {
public:
  BufferAccess(IRBuilderBase &B, IntrinsicInst &I, bool IsIndexed,
               const Chip &C);

  Value *lowerPlain(uint32_t MorePolicy = 0);
  Value *lowerFormatted(StringRef Stem);
  Value *lowerUpdate(StringRef Name);
  Value *lowerToLDS();

private:
  AccessOperands start(unsigned Opcode, ArrayRef<Value *> Place);
  AccessOperands start(unsigned Opcode) { return start(Opcode, Rest); }

  IRBuilderBase &B;
  IntrinsicInst &I;
  const bool IsIndexed;
  const Chip &C;
  SmallVector<Value *, 8> Data, Rest;
  Value *Descriptor;
  Type *Ty;
};
} // namespace

BufferAccess::BufferAccess(IRBuilderBase &B, IntrinsicInst &I, bool IsIndexed,
                           const Chip &C)
    : B(B), I(I), IsIndexed(IsIndexed), C(C) {
  StringRef Name = Intrinsic::getBaseName(I.getIntrinsicID());
  unsigned Values = Name.contains("load")      ? 0
                    : Name.contains("cmpswap") ? 2
                                               : 1;
  Ty = Values ? I.getArgOperand(0)->getType() : getTexelType(I.getType());
  for (unsigned Index = 0; Index != Values && Ty->isSingleValueType(); ++Index)
    append_range(Data, toWords(B, I.getArgOperand(Index)));
  Descriptor = I.getArgOperand(Values);
  append_range(Rest, drop_begin(I.args(), Values + 1));
}

AccessOperands BufferAccess::start(unsigned Opcode, ArrayRef<Value *> Place) {
  AccessOperands Ops(B, IsIndexed ? findIndexedForm(Opcode)->Indexed : Opcode,
                     C);
  Ops.addScalars(Descriptor);
  Ops.add(Place.take_front(1 + IsIndexed));
  Ops.addScalars(Place[1 + IsIndexed]);
  return Ops;
}

Value *BufferAccess::lowerPlain(uint32_t MorePolicy) {
  unsigned Bits = Ty->isAggregateType() || I.getType()->isStructTy()
                      ? 0
                      : unsigned(I.getDataLayout().getTypeStoreSizeInBits(Ty));
  if (!Bits || Bits % 32 == 24)
    return refuseOn(C, I, "this type of");
  bool Stores = !Data.empty();
  SmallVector<Value *, 8> Loaded;
  for (unsigned Done = 0, Left = Bits / 8; Left;) {
    unsigned Bytes = Left < 4 ? Left : std::min(Left & ~3U, 16U),
             Count = divideCeil(Bytes, 4);
    AccessOperands Ops = start(
        findAccess(BufferSpace, Stores ? Access::Store : Access::Load, Bytes));
    if (Stores)
      Ops.add(ArrayRef(Data).slice(Done / 4, Count));
    Ops.addNumber(Done);
    Ops.addPolicy(B.getInt32(getNumber(Rest.back()) | MorePolicy));
    append_range(Loaded, Ops.finish(Stores ? 0 : Count));
    Done += Bytes;
    Left -= Bytes;
  }
  return buildTexel(B, Loaded, I.getType());
}

Value *BufferAccess::lowerFormatted(StringRef Stem) {
  unsigned Bits = Ty->getScalarSizeInBits();
  unsigned Channels = Bits ? Ty->getPrimitiveSizeInBits() / Bits : 0;
  bool IsTyped = Stem.starts_with("t"), Faults = I.getType()->isStructTy();
  if ((Bits != 16 && Bits != 32) || Channels > 4 ||
      (Faults && (IsTyped || C.SinceCDNA2)))
    return refuseOn(C, I, "this type of");
  unsigned Opcode = findByName(Stem + (Bits == 16 ? ".d16." : ".") +
                               StringRef("xyzw", Channels));
  AccessOperands Ops = start(Opcode);
  if (!Data.empty())
    Ops.addTuple(Data);
  Ops.addNumber(0);
  Ops.addPolicy(Rest.back());
  if (IsTyped || Faults)
    Ops.addNumber(Faults ? 1 : getNumber(Rest.end()[-2]) & 127);
  return buildTexel(
      B, Ops.finish(Data.empty() ? getMoreWords(getDesc(Opcode)) + Faults : 0),
      I.getType());
}

Value *BufferAccess::lowerUpdate(StringRef Name) {
  using RMW = AtomicRMWInst;
  unsigned Operation = StringSwitch<unsigned>(Name)
                           .Case("swap", RMW::Xchg)
                           .Case("cmpswap", CompareSwap)
                           .Case("smin", RMW::Min)
                           .Case("smax", RMW::Max)
                           .Case("inc", RMW::UIncWrap)
                           .Case("dec", RMW::UDecWrap)
                           .Case("cond.sub.u32", SubIfEnough)
                           .Default(AddInOrder);
  // The others have atomicrmw's names.
  for (unsigned Own = RMW::FIRST_BINOP; Own <= RMW::LAST_BINOP; ++Own)
    if (RMW::getOperationName(RMW::BinOp(Own)) == Name)
      Operation = Own;
  unsigned Opcode = findUpdate(BufferSpace, Operation, Ty, !I.use_empty(), C);
  if (!Opcode)
    return refuseOn(C, I);
  AccessOperands Ops = start(Opcode);
  Ops.add(Data);
  Ops.addNumber(0);
  Ops.addPolicy(Rest.back());
  return buildTexel(
      B, Ops.finish(getDesc(Opcode).getNumDefs() ? Data.size() : 0), Ty);
}

/// Ends a load whose last two arguments are a constant offset and the policy.
static Value *finishToLDS(IRBuilderBase &B, IntrinsicInst &I,
                          AccessOperands Ops, bool Fits, const Chip &C) {
  if (!Fits)
    return refuseOn(C, I, "this size or offset of");
  Ops.add(I.getArgOperand(I.arg_size() - 2));
  Ops.addPolicy(I.getArgOperand(I.arg_size() - 1));
  Ops.addScalars(I.getArgOperand(1));
  return buildTexel(B, Ops.finish(0), I.getType());
}

/// The size is the third argument.
static unsigned chooseBySize(const IntrinsicInst &I,
                             ArrayRef<unsigned> Opcodes) {
  uint64_t Bytes = getNumber(I.getArgOperand(2));
  return is_contained({1, 2, 4}, Bytes) ? Opcodes[Log2_64(Bytes)] : 0;
}

Value *BufferAccess::lowerToLDS() {
  unsigned Opcode =
      chooseBySize(I, {BUFFER_LOAD_UBYTE_LDS, BUFFER_LOAD_USHORT_LDS,
                       BUFFER_LOAD_DWORD_LDS});
  return finishToLDS(B, I,
                     start(Opcode ? Opcode : BUFFER_LOAD_DWORD_LDS,
                           ArrayRef(Rest).drop_front(2)),
                     Opcode && isUInt<12>(getNumber(Rest.end()[-2])), C);
}

static Value *lowerGlobalToLDS(IRBuilderBase &B, IntrinsicInst &I,
                               const Chip &C) {
  unsigned Opcode =
      C.Kin == CDNA3
          ? chooseBySize(I, {GLOBAL_LOAD_LDS_UBYTE, GLOBAL_LOAD_LDS_USHORT,
                             GLOBAL_LOAD_LDS_DWORD})
          : chooseBySize(I, {GLOBAL_LOAD_UBYTE_LDS, GLOBAL_LOAD_USHORT_LDS,
                             GLOBAL_LOAD_DWORD_LDS});
  AccessOperands Ops(B, Opcode, C);
  Ops.add(I.getArgOperand(0));
  int64_t Offset = cast<ConstantInt>(I.getArgOperand(3))->getSExtValue();
  return finishToLDS(B, I, Ops, Opcode && isLegalOffset(GlobalSpace, Offset, C),
                     C);
}

/// The scalar unit loads whole words at a known offset, and the vector unit the
/// rest.
static Value *lowerScalarLoad(IRBuilderBase &B, IntrinsicInst &I,
                              const Chip &C) {
  static constexpr unsigned Opcodes[] = {
      S_BUFFER_LOAD_DWORD, S_BUFFER_LOAD_DWORDX2, S_BUFFER_LOAD_DWORDX4,
      S_BUFFER_LOAD_DWORDX8};
  Value *Descriptor = I.getArgOperand(0), *Offset = I.getArgOperand(1),
        *Policy = I.getArgOperand(2);
  uint64_t Bytes = I.getDataLayout().getTypeStoreSize(I.getType());
  if (!isa<ConstantInt>(Offset) ||
      !isLegalOffset(ConstantSpace, int64_t(getNumber(Offset)), C) ||
      getNumber(Policy) || !is_contained({4, 8, 16, 32}, Bytes) ||
      I.getType()->isAggregateType()) {
    auto &Load = cast<IntrinsicInst>(
        *B.CreateIntrinsic(I.getType(), Intrinsic::amdgcn_raw_buffer_load,
                           {Descriptor, Offset, B.getInt32(0), Policy}));
    Value *Result = BufferAccess(B, Load, /*IsIndexed=*/false, C).lowerPlain();
    Load.eraseFromParent();
    return Result;
  }
  AccessOperands Ops(B, Opcodes[Log2_64(Bytes / 4)], C);
  Ops.addScalars(Descriptor);
  Ops.add(Offset);
  return fromWords(B, Ops.finish(Bytes / 4), I.getType());
}

Value *AMDGPU::lowerBufferAccess(IRBuilderBase &B, IntrinsicInst &I,
                                 const Chip &C) {
  if (I.getIntrinsicID() == Intrinsic::amdgcn_global_load_lds)
    return lowerGlobalToLDS(B, I, C);
  if (I.getIntrinsicID() == Intrinsic::amdgcn_s_buffer_load)
    return lowerScalarLoad(B, I, C);
  StringRef Name = Intrinsic::getBaseName(I.getIntrinsicID());
  bool IsIndexed = Name.consume_front("llvm.amdgcn.struct.");
  if (!IsIndexed && !Name.consume_front("llvm.amdgcn.raw."))
    return nullptr;
  BufferAccess Own(B, I, IsIndexed, C);
  if (Name.consume_front("buffer.atomic."))
    return Own.lowerUpdate(Name);
  if (Name.starts_with("tbuffer"))
    return Own.lowerFormatted((Name + ".format").str());
  if (Name.ends_with("format"))
    return Own.lowerFormatted(Name);
  if (Name.ends_with("lds"))
    return Own.lowerToLDS();
  return Own.lowerPlain(Name.starts_with("atomic") ? VolatileAccess : 0);
}
