// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads and stores of wide vectors. What does not fill a register, or has a
// mask, is reached through the one or two aligned lines that hold it, so that
// no other page is touched and no other byte is written.

#include "HVX/HexagonVectorLowering.h"
#include "llvm/Analysis/Loads.h"

using namespace llvm;
using namespace llvm::Hexagon;

struct VectorLowering::Access {
  Instruction &I;
  Value *Pointer;
  Align Alignment;
  unsigned Size;
  /// Empty without a mask.
  Registers Masks;
  /// The bytes that the mask leaves out may not be there at all.
  bool MayFault;
};

/// Whether the block of \p I reaches a whole \p Ty at \p Pointer anyway.
static bool isReached(Instruction &I, Value *Pointer, Type *Ty) {
  return isDereferenceablePointer(Pointer, Ty, I.getDataLayout()) ||
         any_of(Pointer->users(), [&](User *Other) {
           auto *Plain = dyn_cast<Instruction>(Other);
           return Plain && getLoadStorePointerOperand(Plain) == Pointer &&
                  getLoadStoreType(Plain) == Ty &&
                  Plain->getParent() == I.getParent() && Plain->comesBefore(&I);
         });
}

VectorLowering::Access VectorLowering::describe(Instruction &I, Value *Pointer,
                                                Align Alignment, Value *Mask) {
  Type *Ty = (I.getType()->isVoidTy() ? I.getOperand(0) : &I)->getType();
  unsigned LaneBytes = Unit.getLaneBytes(Ty);
  Access Whole = {I,         Pointer,
                  Alignment, countLanes(Ty) * LaneBytes,
                  {},        Mask && !isReached(I, Pointer, Ty)};
  if (Mask)
    Whole.Masks = Values.getMasks(Mask, LaneBytes);
  if (unsigned Rest = Whole.Size % B.Bytes; Mask && Rest)
    Whole.Masks.back() =
        B.op(HVX(pred_and), {Whole.Masks.back(), B.range(0, Rest)});
  return Whole;
}

/// \p Pointer, or somewhere harmless if \p Mask wants nothing of its line.
Value *VectorLowering::getLine(const Access &Whole, Value *Pointer,
                               Value *Mask) {
  if (!Whole.MayFault)
    return Pointer;
  Value *Any = nullptr;
  if (Unit.has(HVX(vprefixqw))) {
    Any = B.op(HVX(vprefixqw), Mask);
  } else {
    Any = B.fromMask(Mask);
    for (unsigned Step = 4; Step != B.Bytes; Step *= 2)
      Any = B.op(HVX(vor), {Any, B.op(HVX(vror), {Any, B.getInt32(Step)})});
  }
  Spare = Spare ? Spare : B.createSlot(1);
  return B.CreateSelect(
      B.CreateIsNull(B.op(HVX(extractw), {Any, B.getInt32(B.Bytes - 4)})),
      Spare, Pointer);
}

/// What \p Mask covers of the line that holds \p Address, and of the next.
std::pair<Value *, Value *> VectorLowering::splitMask(Value *Mask,
                                                      Value *Address) {
  Value *Bytes = B.fromMask(Mask), *Zero = B.zero();
  Value *First = B.toMask(B.op(HVX(vlalignb), {Bytes, Zero, Address}));
  return {First, B.toMask(B.op(HVX(vlalignb), {Zero, Bytes, Address}))};
}

Value *VectorLowering::loadPart(const Access &Whole, unsigned Index) {
  unsigned Offset = Index * B.Bytes,
           Size = std::min(B.Bytes, Whole.Size - Offset);
  Value *Pointer = B.at(Whole.Pointer, Offset),
        *Mask = Whole.MayFault ? Whole.Masks[Index] : nullptr;
  Align Alignment = commonAlignment(Whole.Alignment, Offset);
  if (Size == B.Bytes && !Mask) {
    LoadInst *Load = B.CreateAlignedLoad(B.RegisterTy, Pointer, Alignment,
                                         Whole.I.isVolatile());
    Load->setAAMetadata(Whole.I.getAAMetadata());
    return Load;
  }
  auto LoadLine = [&](Value *Address, Value *Wanted) {
    Value *Line =
        B.CreateIntToPtr(B.CreateAnd(Address, -uint64_t(B.Bytes) & UINT32_MAX),
                         Pointer->getType());
    return B.CreateAlignedLoad(B.RegisterTy, getLine(Whole, Line, Wanted),
                               Align(B.Bytes), Whole.I.isVolatile());
  };
  Value *Address = B.CreatePtrToInt(Pointer, B.getInt32Ty());
  if (Alignment >= B.Bytes)
    return LoadLine(Address, Mask);
  auto [FirstMask, SecondMask] =
      Mask ? splitMask(Mask, Address) : std::pair(Mask, Mask);
  Value *First = LoadLine(Address, FirstMask);
  Value *Second =
      Alignment >= Size
          ? First
          : LoadLine(B.CreateAdd(Address, B.getInt32(Size - 1)), SecondMask);
  return B.op(HVX(valignb), {Second, First, Address});
}

void VectorLowering::storePart(const Access &Whole, unsigned Index,
                               Value *Reg) {
  unsigned Offset = Index * B.Bytes,
           Size = std::min(B.Bytes, Whole.Size - Offset);
  Value *Pointer = B.at(Whole.Pointer, Offset);
  Align Alignment = commonAlignment(Whole.Alignment, Offset);
  if (Size == B.Bytes && Whole.Masks.empty())
    return B.CreateAlignedStore(Reg, Pointer, Alignment, Whole.I.isVolatile())
        ->setAAMetadata(Whole.I.getAAMetadata());
  auto StoreLine = [&](Value *Within, Value *Wanted) {
    B.op(HVX(vmaskedstoreq), {Wanted, getLine(Whole, Within, Wanted), Reg});
  };
  Value *Mask = Whole.Masks.empty() ? B.range(0, Size) : Whole.Masks[Index];
  if (Alignment >= B.Bytes)
    return StoreLine(Pointer, Mask);
  Value *Address = B.CreatePtrToInt(Pointer, B.getInt32Ty());
  Reg = B.op(HVX(vlalignb), {Reg, Reg, Address});
  auto [FirstMask, SecondMask] = splitMask(Mask, Address);
  StoreLine(Pointer, FirstMask);
  if (Alignment < Size)
    StoreLine(B.at(Pointer, Size - 1), SecondMask);
}

// Other address spaces are the same memory.
static Value *toPlain(IRBuilderBase &B, Value *Pointer) {
  return B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
}

void VectorLowering::lowerLoad(Instruction &I, Value *Pointer, Align Alignment,
                               Value *Mask) {
  Access Whole = describe(I, toPlain(B, Pointer), Alignment, Mask);
  Registers Regs;
  for (unsigned Index = 0; Index != Unit.countRegisters(I.getType()); ++Index)
    Regs.push_back(loadPart(Whole, Index));
  if (Mask && !isa<UndefValue>(I.getOperand(3))) {
    Registers Others = Values.get(I.getOperand(3));
    for (auto [Reg, Wanted, Other] : zip(Regs, Whole.Masks, Others))
      Reg = B.choose(Wanted, Reg, Other);
  }
  Values.define(&I, Regs);
}

void VectorLowering::lowerStore(Instruction &I, Value *Pointer, Align Alignment,
                                Value *Mask) {
  Registers Regs = Values.get(I.getOperand(0));
  Access Whole = describe(I, toPlain(B, Pointer), Alignment, Mask);
  for (auto [Index, Reg] : enumerate(Regs))
    storePart(Whole, Index, Reg);
}
