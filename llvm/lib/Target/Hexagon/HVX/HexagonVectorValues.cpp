// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Moves vectors between registers, memory and scalars.

#include "HVX/HexagonVectorValues.h"

using namespace llvm;
using namespace llvm::Hexagon;

void VectorValues::define(Value *V, Registers Regs, unsigned LaneBytes) {
  Places[V] = {std::move(Regs),
               {},
               nullptr,
               isMask(V->getType()) ? LaneBytes : 0,
               &*B.GetInsertPoint()};
}

void VectorValues::defineLanes(Value *V, Lanes Scalars) {
  Places[V] = {{}, std::move(Scalars), nullptr, 0, &*B.GetInsertPoint()};
}

void VectorValues::defineWhole(Value *V, Value *Whole) {
  Registers Regs;
  if (isMask(Whole->getType()) || Whole->getType() == B.RegisterTy)
    Regs.push_back(Whole);
  else
    B.appendHalves(Regs, Whole);
  define(V, Regs);
}

unsigned VectorValues::getLaneBytes(Value *V) const {
  auto Found = Places.find(V);
  return Found != Places.end() && Found->second.LaneBytes
             ? Found->second.LaneBytes
             : Unit.getLaneBytes(V->getType());
}

bool VectorValues::isScattered(Value *V) const {
  return isa<Constant>(V) || Places.at(V).Regs.empty();
}

VectorValues::Lanes VectorValues::getLanes(Value *V) {
  auto *Known = dyn_cast<Constant>(V);
  if (!Known)
    return Places.at(V).Scalars;
  Lanes Scalars;
  for (unsigned I = 0; I != countLanes(V->getType()); ++I)
    Scalars.push_back(Known->getAggregateElement(I));
  return Scalars;
}

VectorValues::Lanes VectorValues::takeLanes(Value *V) {
  return isa<Constant>(V) ? getLanes(V) : std::move(Places[V].Scalars);
}

Value *VectorValues::toInteger(Value *Lane, unsigned LaneBytes) {
  Type *Ty = B.getIntNTy(8 * LaneBytes);
  return isa<UndefValue>(Lane) ? UndefValue::get(Ty)
                               : B.CreateSExtOrBitCast(Lane, Ty);
}

/// One register of \p Scalars, which fill it.
Value *VectorValues::gatherOne(ArrayRef<Value *> Scalars, unsigned LaneBytes) {
  auto Defined = to_vector(
      make_filter_range(Scalars, [](Value *V) { return !isa<UndefValue>(V); }));
  if (Defined.empty() || all_equal(Defined))
    return Defined.empty() ? B.zero()
                           : B.splat(toInteger(*Defined.begin(), LaneBytes));

  SmallVector<Constant *, 128> Known;
  SmallVector<unsigned, 4> Others;
  for (auto [I, Lane] : enumerate(Scalars)) {
    bool IsKnown = isa<ConstantData>(Lane);
    Known.push_back(IsKnown ? cast<Constant>(toInteger(Lane, LaneBytes))
                            : UndefValue::get(B.getIntNTy(8 * LaneBytes)));
    if (!IsKnown)
      Others.push_back(I);
  }
  Value *Reg = B.constant(Known);
  if (Others.size() <= 2) {
    for (unsigned I : Others)
      Reg = B.choose(B.range(I * LaneBytes, (I + 1) * LaneBytes),
                     B.splat(toInteger(Scalars[I], LaneBytes)), Reg);
    return Reg;
  }

  // If nothing else is in the slot, a lane can go there as soon as it is made.
  Value *Slot = B.createSlot(1);
  bool IsAlone = all_of(Known, IsaPred<UndefValue>);
  if (!IsAlone)
    B.CreateAlignedStore(Reg, Slot, Align(B.Bytes));
  for (unsigned I : Others) {
    IRBuilderBase::InsertPointGuard Guard(B);
    if (auto *Def = dyn_cast<Instruction>(Scalars[I]);
        IsAlone && Def && Def->getParent() == B.GetInsertBlock() &&
        !isa<PHINode>(Def))
      B.SetInsertPoint(Def->getNextNode());
    B.CreateAlignedStore(toInteger(Scalars[I], LaneBytes),
                         B.at(Slot, I * LaneBytes), Align(LaneBytes));
  }
  return B.CreateAlignedLoad(B.RegisterTy, Slot, Align(B.Bytes));
}

Registers VectorValues::gather(ArrayRef<Value *> Scalars, Type *Ty) {
  unsigned LaneBytes = Unit.getLaneBytes(Ty), Count = B.Bytes / LaneBytes;
  Registers Regs;
  Lanes Previous;
  for (size_t First = 0; First < Scalars.size(); First += Count) {
    Lanes Own(Scalars.drop_front(First).take_front(Count));
    Own.resize(Count, PoisonValue::get(Ty->getScalarType()));
    if (Own == Previous) {
      Regs.push_back(Regs.back());
      continue;
    }
    Value *Reg = gatherOne(Own, LaneBytes);
    Regs.push_back(isMask(Ty) ? B.toMask(Reg) : Reg);
    Previous = std::move(Own);
  }
  return Regs;
}

// A constant is made where it is used, and passes after selection hoist it.
Registers VectorValues::get(Value *V) {
  if (isa<Constant>(V))
    return gather(getLanes(V), V->getType());
  Place &Own = Places[V];
  if (Own.Regs.empty()) {
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Own.Anchor);
    Own.Regs = gather(Own.Scalars, V->getType());
  }
  return Own.Regs;
}

Value *VectorValues::getWhole(Value *V) {
  Registers Regs = isMask(V->getType())
                       ? getMasks(V, Unit.getLaneBytes(V->getType()))
                       : get(V);
  return Regs.size() == 1 ? Regs[0] : B.join(Regs[0], Regs[1]);
}

Registers VectorValues::getBytes(Value *V, unsigned LaneBytes) {
  Registers Regs = get(V);
  if (!isMask(V->getType()))
    return Regs;
  for (Value *&Reg : Regs)
    Reg = B.fromMask(Reg);
  return B.resize(Regs, countLanes(V->getType()), getLaneBytes(V), LaneBytes,
                  /*Signed=*/true);
}

Registers VectorValues::getMasks(Value *V, unsigned LaneBytes) {
  if (getLaneBytes(V) == LaneBytes)
    return get(V);
  Registers Regs = getBytes(V, LaneBytes);
  for (Value *&Reg : Regs)
    Reg = B.toMask(Reg);
  return Regs;
}

Value *VectorValues::getSlot(Value *V) {
  auto Found = Places.find(V);
  if (Found != Places.end() && Found->second.Slot)
    return Found->second.Slot;
  IRBuilderBase::InsertPointGuard Guard(B);
  if (Found != Places.end())
    B.SetInsertPoint(Found->second.Anchor);
  Registers Regs = getBytes(V, getLaneBytes(V));
  Value *Slot = B.createSlot(Regs.size());
  for (auto [I, Reg] : enumerate(Regs))
    B.CreateAlignedStore(Reg, B.at(Slot, I * B.Bytes), Align(B.Bytes));
  if (Found != Places.end())
    Found->second.Slot = Slot;
  return Slot;
}

Value *VectorValues::getLane(Value *V, Value *Index) {
  Type *Ty = V->getType();
  unsigned Count = countLanes(Ty), LaneBytes = getLaneBytes(V);
  const auto *Known = dyn_cast<ConstantInt>(Index);
  unsigned Lane = Known ? Known->getLimitedValue(Count - 1) : 0,
           Offset = Lane * LaneBytes;
  if (Known && isScattered(V))
    return isa<Constant>(V) ? cast<Constant>(V)->getAggregateElement(Lane)
                            : Places.at(V).Scalars[Lane];

  Type *Bits = B.getIntNTy(8 * LaneBytes);
  Value *Result = nullptr;
  // vextract has a packet to itself, and waits for the unit.
  if (Known && !Places.at(V).Slot &&
      count_if(V->users(), IsaPred<ExtractElementInst>) <= 2) {
    Result = B.op(HVX(extractw), {getBytes(V, LaneBytes)[Offset / B.Bytes],
                                  B.getInt32(Offset % B.Bytes & ~3U)});
    Result = B.CreateTrunc(
        Offset % 4 ? B.CreateLShr(Result, Offset % 4 * uint64_t(8)) : Result,
        Bits);
  } else {
    Index =
        Known ? B.getInt32(Lane)
              : B.CreateBinaryIntrinsic(
                    Intrinsic::umin, B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                    B.getInt32(Count - 1));
    Result = B.CreateAlignedLoad(Bits, B.CreateGEP(Bits, getSlot(V), Index),
                                 Align(LaneBytes));
  }
  return B.CreateTruncOrBitCast(Result, Ty->getScalarType());
}
