// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Instructions on registers, and the ways between those and plain vectors.

#include "MVE/ARMVectorBuilder.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::PatternMatch;

std::optional<Beats> Beats::of(Value *V, const ARMSubtarget &ST) {
  unsigned Opcode = isel::getCalledOpcode(V);
  if (!Opcode)
    return std::nullopt;
  Beats Result = {
      Opcode,
      Registers(drop_begin(cast<CallInst>(V)->args(), isel::FirstOperand)),
      nullptr};
  const MCInstrDesc &Desc = ST.getInstrInfo()->get(Opcode);
  if (isBeatwise(Desc) &&
      Desc.getNumDefs() + Result.Operands.size() == Desc.getNumOperands()) {
    Result.Mask = Result.Operands.back();
    Result.Operands.pop_back_n(2);
  }
  return Result;
}

VectorBuilder::VectorBuilder(Function &F, const ARMSubtarget &ST)
    : CallBuilder(F, ST), RegisterTy(FixedVectorType::get(getInt32Ty(), 4)),
      F(F) {}

Value *VectorBuilder::call(unsigned Opcode, ArrayRef<Value *> Operands,
                           Value *Mask) {
  const Relative *Either = findRelative(Opcode, Relation::WithEitherScalar),
                 *Twin = Either ? Either
                                : findRelative(Opcode, Relation::WithScalar);
  Registers Own(Operands);
  for (int Tries = bool(Either) + bool(Twin); Tries != 0; --Tries) {
    if (Value *Word = findScalar(Own.back(), Twin->LaneBits)) {
      Own.back() = Word;
      return CallBuilder::call(Twin->To, Own, Mask);
    }
    std::swap(Own.end()[-1], Own.end()[-2]);
  }
  return CallBuilder::call(Opcode, Operands, Mask);
}

Value *VectorBuilder::op(unsigned Opcode, ArrayRef<Value *> Sources) {
  Registers Operands = {PoisonValue::get(RegisterTy)};
  append_range(Operands, Sources);
  return call(Opcode, Operands);
}

Value *VectorBuilder::view(Value *Reg, Type *Lane) {
  return CreateBitCast(
      Reg, FixedVectorType::get(Lane, 128 / Lane->getScalarSizeInBits()));
}

Value *VectorBuilder::splat(Value *Word, unsigned Width) {
  if (isa<ConstantInt>(Word))
    return CreateBitCast(
        CreateVectorSplat(128 / Width, CreateTrunc(Word, getIntNTy(Width))),
        RegisterTy);
  return op(findMember(Family::qVDUP, Width), Word);
}

Value *VectorBuilder::findScalar(Value *Reg, unsigned Width) {
  if (const APInt *Bits = nullptr; match(Reg, m_APInt(Bits)))
    return Bits->isSplat(Width) ? getInt(Bits->trunc(Width).zext(32)) : nullptr;
  std::optional<Beats> Dup = Beats::of(Reg, ST);
  return Dup && Dup->Opcode == findMember(Family::qVDUP, Width) && !Dup->Mask
             ? Dup->Operands[1]
             : nullptr;
}

Value *VectorBuilder::choose(Value *Mask, Value *IfTrue, Value *IfFalse) {
  return op(qVPSEL, {IfTrue, IfFalse, Mask});
}

/// The predicate for the register whose first lane is \p First.
Value *VectorBuilder::convertMask(Value *V, unsigned First, unsigned Width) {
  Value *Word = getInt32(0);
  for (unsigned Lane = 0, Step = Width / 8; Lane != 128 / Width; ++Lane)
    if (Value *Bit = CreateExtractElement(V, First + Lane);
        !isa<UndefValue>(Bit))
      Word = CreateOr(CreateSelect(Bit, getInt32(maxUIntN(Step) << Lane * Step),
                                   getInt32(0)),
                      Word);
  return Word;
}

/// \p V, with a value in each lane that has none. It is that of the others if
/// they agree.
static Value *fillLanes(Value *V) {
  auto *Known = dyn_cast<Constant>(V);
  if (!Known || !Known->containsUndefOrPoisonElement())
    return V;
  Constant *Lane = Known->getSplatValue(/*AllowPoison=*/true);
  if (!Lane || isa<UndefValue>(Lane))
    Lane = Constant::getNullValue(V->getType()->getScalarType());
  return isa<UndefValue>(V) ? Constant::getNullValue(V->getType())
                            : Constant::replaceUndefsWith(Known, Lane);
}

Held VectorBuilder::convert(Value *V) {
  Packing Pack = Packing::of(V->getType()).value_or(Packing());
  if (Pack.isMask())
    return {{convertMask(V, 0, Pack.Width)}, Pack.Width};
  if (isa<UndefValue>(V))
    return {Registers(Pack.countRegisters(), PoisonValue::get(RegisterTy)),
            Pack.Width};
  if (Value *Reg = nullptr;
      match(V, m_BitCast(m_Value(Reg))) && Reg->getType() == RegisterTy)
    return {{Reg}, Pack.Width};

  Type *Integers = V->getType()->getWithNewType(getIntNTy(Pack.Bits));
  V = CreateZExt(CreateBitOrPointerCast(fillLanes(V), Integers),
                 Integers->getWithNewBitWidth(Pack.Width));
  Held Place = {{}, Pack.Width, Filling::Zeros};
  for (unsigned First = 0, Step = 128 / Pack.Width; First != Pack.Lanes;
       First += Step)
    Place.Regs.push_back(CreateBitCast(
        Step == Pack.Lanes
            ? V
            : CreateShuffleVector(V, createSequentialMask(First, Step, 0)),
        RegisterTy));
  return Place;
}

Held VectorBuilder::get(Value *V) {
  auto Found = Places.find(V);
  return Found == Places.end() ? convert(V) : Found->second;
}

Registers VectorBuilder::get(Value *V, Filling Above) {
  Held Place = get(V);
  unsigned Bits = V->getType()->isPtrOrPtrVectorTy()
                      ? 32
                      : V->getType()->getScalarSizeInBits();
  if (Above == Filling::Any || Above == Place.Above || Bits == Place.Width)
    return Place.Regs;
  bool Signed = Above == Filling::Signs;
  if (isa<Constant>(V) && V->getType()->isIntOrIntVectorTy())
    return get(CreateIntCast(fillLanes(V),
                             V->getType()->getWithNewBitWidth(Place.Width),
                             Signed))
        .Regs;
  for (Value *&Reg : Place.Regs)
    for (unsigned Width = Bits; Width != Place.Width; Width *= 2)
      Reg = op(findMember(Signed ? Family::qVMOVL0s : Family::qVMOVL0u, Width),
               Reg);
  return Place.Regs;
}

Registers VectorBuilder::get(Value *V, unsigned Width, Filling Above) {
  Registers Regs = get(V, Above);
  return resize(Regs, Packing::of(V->getType()).value_or(Packing()).Width,
                Width, Above == Filling::Signs);
}

Registers VectorBuilder::getMasks(Value *V, unsigned Width) {
  Registers Regs;
  if (!isDefined(V)) {
    for (unsigned First = 0;
         First != cast<FixedVectorType>(V->getType())->getNumElements();
         First += 128 / Width)
      Regs.push_back(convertMask(V, First, Width));
    return Regs;
  }
  Held Place = get(V);
  if (Place.Width == Width)
    return Place.Regs;
  if (Place.Width == 64 || Width == 64)
    return getMasks(assemble(Place, V->getType()), Width);
  for (Value *Mask : Place.Regs)
    Regs.push_back(choose(Mask, Constant::getAllOnesValue(RegisterTy),
                          Constant::getNullValue(RegisterTy)));
  Regs = resize(Regs, Place.Width, Width, /*Signed=*/true);
  for (Value *&Reg : Regs)
    Reg = call(findMember(Family::qVCMPner, Width), {Reg, getInt32(0)});
  return Regs;
}

Value *VectorBuilder::assemble(const Held &Place, Type *Ty) {
  Packing Pack = Packing::of(Ty).value_or(Packing());
  if (Pack.isMask()) {
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Lane = 0, Count = 128 / Place.Width; Lane != Pack.Lanes;
         ++Lane)
      Result = CreateInsertElement(
          Result,
          CreateTrunc(CreateLShr(Place.Regs[Lane / Count],
                                 Lane % Count * Place.Width / 8),
                      getInt1Ty()),
          Lane);
    return Result;
  }
  if (Ty->getPrimitiveSizeInBits() == 128)
    return CreateBitCast(Place.Regs[0], Ty);
  Registers Parts;
  for (Value *Reg : Place.Regs)
    Parts.push_back(view(Reg, getIntNTy(Place.Width)));
  Value *Whole =
      Parts.size() == 1 ? Parts[0] : concatenateVectors(*this, Parts);
  return CreateBitOrPointerCast(
      CreateTrunc(Whole, Whole->getType()->getWithNewBitWidth(Pack.Bits)), Ty);
}

Value *VectorBuilder::toRegister(Value *Vector) {
  Packing Pack = Packing::of(Vector->getType()).value_or(Packing());
  return Pack.isMask() ? getMasks(Vector, Pack.Width)[0] : get(Vector).Regs[0];
}

// A user that is lowered finds the register, and one that is not has the
// vector.
Value *VectorBuilder::fromRegister(Value *Reg, Type *Ty) {
  Held Place = {{Reg}, Packing::of(Ty).value_or(Packing()).Width};
  Value *Vector = assemble(Place, Ty);
  define(Vector, Place);
  return Vector;
}
