// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The program's loads and stores of vectors, with masks or without, and with
// one address or one for each lane.

#include "MVE/ARMVectorLowering.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::ARM::Family;
using namespace llvm::PatternMatch;

static bool isClear(Value *Rest) {
  return !Rest || isa<UndefValue>(Rest) || match(Rest, m_Zero());
}

// Memory may change before an extension, so each of those has its load here.
bool VectorLowering::lowerLoad(Instruction &I, Align Alignment, Value *Mask,
                               Value *Rest) {
  Packing Pack = pack(&I);
  if (!Pack.isAccessible(Alignment))
    return false;
  auto Load = [&](unsigned Width, bool Signed) {
    return B.load({I.getOperand(0), Pack.Lanes, Pack.Bits, Alignment,
                   Mask ? B.getMasks(Mask, Width) : Registers()},
                  Width, Signed);
  };
  for (User *U : I.users())
    if (unsigned Width = pack(U).Width; isa<SExtInst, ZExtInst>(U) && Width &&
                                        Width <= 32 && isClear(Rest) &&
                                        8 * Alignment.value() >= Pack.Bits)
      define(*cast<Instruction>(U), Load(Width, isa<SExtInst>(U)),
             isa<SExtInst>(U) ? Filling::Signs : Filling::Zeros);

  // A sum of products takes the extensions' source instead.
  bool Signed = any_of(I.users(), IsaPred<SExtInst>);
  Registers Regs = Load(Pack.Width, Signed);
  if (isClear(Rest))
    return define(I, Regs, Signed ? Filling::Signs : Filling::Zeros);
  Registers Masks = B.getMasks(Mask, Pack.Width), Others = B.get(Rest).Regs;
  for (auto [Reg, Own, Other] : zip_equal(Regs, Masks, Others))
    Reg = B.choose(Own, Reg, Other);
  return define(I, Regs);
}

bool VectorLowering::lowerStore(Instruction &I, Align Alignment, Value *Mask) {
  Value *Stored = I.getOperand(0);
  Packing Pack = pack(Stored);
  if (!Pack.isAccessible(Alignment))
    return false;
  if (Value *Wide = nullptr; match(Stored, m_Trunc(m_Value(Wide))) &&
                             8 * Alignment.value() >= Pack.Bits &&
                             pack(Wide).Lanes && pack(Wide).Width <= 32)
    Stored = Wide;
  Held Place = B.get(Stored);
  B.store({I.getOperand(1), Pack.Lanes, Pack.Bits, Alignment,
           Mask ? B.getMasks(Mask, Place.Width) : Registers()},
          Place);
  return true;
}

bool VectorLowering::lowerAddresses(GetElementPtrInst &I) {
  const DataLayout &DL = F.getDataLayout();
  if (any_of(I.indices(), [](Value *Index) {
        return Index->getType()->isVectorTy() &&
               !is_contained({8U, 16U, 32U}, pack(Index).Bits);
      }))
    return false;
  auto Words = [&](Value *V) {
    if (V->getType()->isVectorTy())
      return B.get(V, 32, Filling::Signs);
    Value *Word = V->getType()->isPointerTy()
                      ? B.toWord(V)
                      : B.CreateSExtOrTrunc(V, B.getInt32Ty());
    return Registers(pack(&I).countRegisters(), B.splat(Word, 32));
  };
  Registers Regs = Words(I.getPointerOperand());
  for (auto Step = gep_type_begin(I), End = gep_type_end(I); Step != End;
       ++Step) {
    Value *Index = Step.getOperand();
    uint64_t Stride = 1;
    if (StructType *Tuple = Step.getStructTypeOrNull())
      Index = B.getInt32(DL.getStructLayout(Tuple)->getElementOffset(
          cast<Constant>(Index)->getUniqueInteger().getZExtValue()));
    else
      Stride = Step.getSequentialElementStride(DL);
    if (match(Index, m_Zero()))
      continue;
    Registers Indices = Words(Index);
    for (auto [Reg, Own] : zip_equal(Regs, Indices))
      Reg = Stride == 1 ? B.op(qVADDv4i32, {Reg, Own})
                        : B.call(qVMLAv4i32, {Reg, Own, B.getInt32(Stride)});
  }
  return define(I, Regs);
}

bool VectorLowering::lowerScattered(IntrinsicInst &I) {
  bool IsLoad = I.getIntrinsicID() == Intrinsic::masked_gather;
  Value *Addresses = I.getArgOperand(!IsLoad),
        *Mask = I.getArgOperand(2 + !IsLoad);
  unsigned Size = Log2_32(pack(IsLoad ? &I : I.getArgOperand(0)).Bits / 8);

  // Without a base, the addresses are offsets from zero.
  Value *Base = ConstantPointerNull::get(B.getPtrTy());
  bool Scales = false;
  if (auto *Sum = dyn_cast<GetElementPtrInst>(Addresses);
      Sum && Sum->getNumIndices() == 1 &&
      Sum->getPointerOperandType()->isPointerTy() &&
      is_contained({8U, 16U, 32U}, pack(Sum->getOperand(1)).Bits))
    if (uint64_t Stride =
            F.getDataLayout().getTypeAllocSize(Sum->getSourceElementType());
        Stride == 1 || Stride == 1U << Size) {
      Base = Sum->getPointerOperand();
      Addresses = Sum->getOperand(1);
      Scales = Stride != 1;
    }

  constexpr unsigned Families[][3][2] = {
      {{qVSCATTERB0}, {qVSCATTERH0, qVSCATTERH1}, {qVSCATTERW0, qVSCATTERW1}},
      {{qVGATHERB0u}, {qVGATHERH0u, qVGATHERH1u}, {qVGATHERW0u, qVGATHERW1u}}};
  Registers Operands = IsLoad ? Registers() : B.get(I.getArgOperand(0)).Regs;
  Operands.append({Base, B.get(Addresses, Filling::Signs)[0]});
  Value *Predicate = match(Mask, m_AllOnes()) ? nullptr : B.toRegister(Mask);
  Value *Reg = B.call(findMember(Families[IsLoad][Size][Scales], 32), Operands,
                      Predicate);
  if (!IsLoad)
    return true;
  return isClear(I.getArgOperand(3)) || !Predicate
             ? define(I, {Reg}, Filling::Zeros)
             : define(I, {B.choose(Predicate, Reg,
                                   B.toRegister(I.getArgOperand(3)))});
}
