// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, pairs, masks and changes of width.

#include "HVX/HexagonVectorBuilder.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::Hexagon;

VectorBuilder::VectorBuilder(Function &F, const VectorUnit &Unit)
    : IRBuilder(F.getContext(), ConstantFolder(),
                IRBuilderCallbackInserter(
                    [this](Instruction *I) { Written.push_back(I); })),
      Unit(Unit), Bytes(Unit.Bytes),
      RegisterTy(FixedVectorType::get(getInt32Ty(), Bytes / 4)), F(F) {}

CallInst *VectorBuilder::match(Value *V, Intrinsic::ID ID) const {
  auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getIntrinsicID() == Unit.getOwn(ID) ? Call : nullptr;
}

Value *VectorBuilder::repeat(Value *Lane) {
  unsigned Bits = Lane->getType()->getPrimitiveSizeInBits();
  Lane = CreateBitCast(Lane, getIntNTy(Bits));
  if (const auto *Known = dyn_cast<ConstantInt>(Lane))
    return getInt(APInt::getSplat(32, Known->getValue()));
  Value *Word = CreateZExt(Lane, getInt32Ty());
  if (Bits == 8)
    return CreateIntrinsic(Intrinsic::hexagon_S2_vsplatrb, {}, Word);
  return Bits == 16 ? CreateIntrinsic(Intrinsic::hexagon_A2_combine_ll, {},
                                      {Word, Word})
                    : Word;
}

Value *VectorBuilder::splat(Value *Lane) {
  if (auto *Known = dyn_cast<Constant>(Lane);
      Known && (Known->isNullValue() || isa<UndefValue>(Known)))
    return zero();
  return op(HVX(lvsplatw), repeat(Lane));
}

Value *VectorBuilder::constant(ArrayRef<Constant *> Lanes) {
  // Lanes that repeat with every word need no table.
  SmallVector<Constant *, 4> Word(Lanes.take_front(Lanes.size() * 4 / Bytes));
  bool Repeats = all_of(enumerate(Lanes), [&](auto Each) {
    Constant *&Same = Word[Each.index() % Word.size()];
    Same = isa<UndefValue>(Same) ? Each.value() : Same;
    return isa<UndefValue>(Each.value()) || Each.value() == Same;
  });
  SmallVector<Constant *, 128> Defined;
  for (Constant *Lane : Repeats ? ArrayRef(Word) : Lanes)
    Defined.push_back(
        isa<UndefValue>(Lane) ? Constant::getNullValue(Lane->getType()) : Lane);
  Constant *Whole = ConstantVector::get(Defined);
  if (Repeats)
    return splat(ConstantFoldCastOperand(Instruction::BitCast, Whole,
                                         getInt32Ty(), F.getDataLayout()));

  GlobalVariable *&Table = Tables[Whole];
  if (!Table) {
    Table = new GlobalVariable(*F.getParent(), Whole->getType(),
                               /*isConstant=*/true, GlobalValue::PrivateLinkage,
                               Whole, "vector");
    Table->setAlignment(Align(Bytes));
    Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  }
  LoadInst *Load = CreateAlignedLoad(RegisterTy, Table, Align(Bytes));
  Load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(Context, {}));
  return Load;
}

Value *VectorBuilder::constantBytes(ArrayRef<int> Values) {
  SmallVector<Constant *, 128> Lanes;
  for (int Byte : Values)
    Lanes.push_back(getInt8(Byte));
  return constant(Lanes);
}

Value *VectorBuilder::half(Value *Pair, bool High) {
  return op(High ? HVX(hi) : HVX(lo), Pair);
}

Value *VectorBuilder::join(Value *Low, Value *High) {
  CallInst *First = match(Low, HVX(lo)), *Second = match(High, HVX(hi));
  if (First && Second && First->getOperand(0) == Second->getOperand(0))
    return First->getOperand(0);
  if (match(Low, HVX(vd0)) && match(High, HVX(vd0)) && Unit.has(HVX(vdd0)))
    return op(HVX(vdd0), {});
  return op(HVX(vcombine), {High, Low});
}

void VectorBuilder::appendInterleaved(Registers &Regs, Value *Pair,
                                      unsigned LaneBytes) {
  appendHalves(Regs, op(HVX(vshuffvdd), {half(Pair, true), half(Pair, false),
                                         getInt32(-LaneBytes)}));
}

Value *VectorBuilder::toMask(Value *Reg) {
  if (CallInst *Spread = match(Reg, HVX(vandqrt));
      Spread && Spread->getOperand(1) == getInt32(-1))
    return Spread->getOperand(0);
  return op(HVX(vandvrt), {Reg, getInt32(-1)});
}

Value *VectorBuilder::invert(Value *Mask) {
  CallInst *Inverse = match(Mask, HVX(pred_not));
  return Inverse ? Inverse->getOperand(0) : op(HVX(pred_not), Mask);
}

Value *VectorBuilder::range(unsigned Begin, unsigned End) {
  auto Below = [&](unsigned Count) {
    return op(HVX(pred_scalar2), getInt32(Count));
  };
  if (End >= Bytes)
    return invert(Below(Begin));
  return Begin ? op(HVX(pred_and_n), {Below(End), Below(Begin)}) : Below(End);
}

Value *VectorBuilder::choose(Value *Mask, Value *IfSet, Value *IfClear) {
  if (match(Mask, HVX(pred_not)))
    return choose(invert(Mask), IfClear, IfSet);
  if (CallInst *Splat = match(IfSet, HVX(lvsplatw));
      Splat && match(IfClear, HVX(vd0)))
    return op(HVX(vandqrt), {Mask, Splat->getOperand(0)});
  return op(HVX(vmux), {Mask, IfSet, IfClear});
}

Registers VectorBuilder::pack(Intrinsic::ID ID, ArrayRef<Value *> Regs) {
  Registers Packed;
  for (size_t I = 0; I < Regs.size(); I += 2)
    Packed.push_back(op(ID, {Regs[std::min(I + 1, Regs.size() - 1)], Regs[I]}));
  return Packed;
}

Registers VectorBuilder::resize(Registers Regs, unsigned Count,
                                unsigned FromBytes, unsigned ToBytes,
                                bool Signed) {
  static constexpr Intrinsic::ID Unpacks[][2] = {
      {HVX(vunpackub), HVX(vunpackb)}, {HVX(vunpackuh), HVX(vunpackh)}};
  for (; FromBytes > ToBytes; FromBytes /= 2)
    Regs = pack(FromBytes == 4 ? HVX(vpackeh) : HVX(vpackeb), Regs);
  for (; FromBytes < ToBytes; FromBytes *= 2) {
    for (Value *Reg : std::exchange(Regs, {}))
      appendHalves(Regs, op(Unpacks[FromBytes / 2][Signed], Reg));
    Regs.truncate(divideCeil(Count * FromBytes * 2, Bytes));
  }
  return Regs;
}

AllocaInst *VectorBuilder::createSlot(unsigned Count) {
  return new AllocaInst(ArrayType::get(RegisterTy, Count), 0, nullptr,
                        Align(Bytes), "", F.getEntryBlock().begin());
}

void VectorBuilder::eraseUnused() {
  SmallVector<WeakTrackingVH, 0> Candidates(Written.begin(), Written.end());
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Candidates);
}
