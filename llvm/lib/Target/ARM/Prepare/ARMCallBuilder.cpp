// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Gives the operands and results of instructions their types.

#include "Prepare/ARMCallBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::ARM;
using isel::OperandSource;

CallBuilder::CallBuilder(Function &F, const ARMSubtarget &ST)
    : IRBuilder(F.getContext(), TargetFolder(F.getDataLayout()),
                IRBuilderCallbackInserter(
                    [this](Instruction *I) { Made.push_back(I); })),
      ST(ST) {}

std::pair<Type *, unsigned> CallBuilder::getType(const MCOperandInfo &Operand) {
  if (Operand.RegClass == SPRRegClassID)
    return {getFloatTy(), 1};
  const TargetRegisterInfo &TRI = *ST.getRegisterInfo();
  unsigned Words =
      Operand.RegClass < 0
          ? 1
          : TRI.getRegSizeInBits(*TRI.getRegClass(Operand.RegClass)) / 32;
  if (Words == 1)
    return {getInt32Ty(), 1};
  return {FixedVectorType::get(getInt32Ty(), std::min(Words, 4U)),
          divideCeil(Words, 4)};
}

Value *CallBuilder::call(unsigned Opcode, ArrayRef<Value *> Operands,
                         Value *Mask) {
  const MCInstrDesc &Desc = describe(Opcode);
  SmallVector<Type *, 4> Results;
  for (const MCOperandInfo &Def :
       Desc.operands().take_front(Desc.getNumDefs())) {
    auto [Ty, Count] = getType(Def);
    Results.append(Count, Ty);
  }
  // A base that moves on is still a pointer.
  for (auto [Index, Operand] : enumerate(Operands))
    if (int Tied =
            Desc.getOperandConstraint(Desc.getNumDefs() + Index, MCOI::TIED_TO);
        Tied >= 0)
      Results[Tied] = Operand->getType();

  SmallVector<Value *, 8> All(Operands);
  if (Mask)
    All.append({getInt32(Then), Mask});
  return isel::callInstruction(*this, ST, Opcode,
                               Results.empty() ? getVoidTy()
                               : Results.size() == 1
                                   ? Results[0]
                                   : StructType::get(Context, Results),
                               All);
}

Value *CallBuilder::toWord(Value *V) {
  if (V->getType()->isPointerTy())
    return CreatePtrToInt(V, getInt32Ty());
  return CreateZExt(
      CreateBitCast(V, getIntNTy(V->getType()->getScalarSizeInBits())),
      getInt32Ty());
}

Value *CallBuilder::fromWord(Value *Word, Type *Ty) {
  if (Ty->isPointerTy())
    return CreateIntToPtr(Word, Ty);
  return CreateBitCast(CreateTrunc(Word, getIntNTy(Ty->getScalarSizeInBits())),
                       Ty);
}

Value *CallBuilder::join(Value *Pair) {
  Value *Low = CreateZExt(CreateExtractValue(Pair, 0), getInt64Ty());
  Value *High = CreateZExt(CreateExtractValue(Pair, 1), getInt64Ty());
  return CreateOr(CreateShl(High, 32), Low);
}

SmallVector<Value *, 4> CallBuilder::split(Value *Doubleword) {
  Value *Low = CreateTrunc(Doubleword, getInt32Ty());
  return {Low, CreateTrunc(CreateLShr(Doubleword, 32), getInt32Ty())};
}

Value *CallBuilder::toRegister(Value *Vector) {
  return CreateBitCast(
      Vector,
      FixedVectorType::get(getInt32Ty(),
                           Vector->getType()->getPrimitiveSizeInBits() / 32));
}

Value *CallBuilder::fromRegister(Value *Reg, Type *Ty) {
  return CreateBitCast(Reg, Ty);
}

// SHA-1 keeps a word at the bottom of a quadword.
Value *CallBuilder::toOperand(Value *V, Type *Ty) {
  if (V->getType()->isVectorTy())
    return toRegister(V);
  if (Ty->isVectorTy())
    return CreateInsertElement(PoisonValue::get(Ty), V,
                               ST.isLittleEndian() ? 0 : 3);
  return V->getType() == Ty || V->getType()->isPointerTy() ? V : toWord(V);
}

Value *CallBuilder::toResult(Value *Reg, Type *Ty) {
  if (Ty->isVectorTy())
    return fromRegister(Reg, Ty);
  if (Reg->getType()->isVectorTy())
    return CreateExtractElement(Reg, ST.isLittleEndian() ? 0 : 3);
  return Reg->getType()->isStructTy() ? join(Reg) : fromWord(toWord(Reg), Ty);
}

Value *CallBuilder::callRow(const isel::IntrinsicRow &Row, CallBase &Call) {
  const MCInstrDesc &Desc = describe(Row.Opcode);
  const MCOperandInfo *Next = Desc.operands().begin() + Desc.getNumDefs();
  SmallVector<Value *, 8> Operands;
  Value *Mask = nullptr;
  for (const OperandSource &Source : Row.getSources()) {
    if (Source.Kind == OperandSource::Test)
      continue;
    Type *Ty = getType(*Next).first;
    if (Next++->isPredicate())
      Mask = toRegister(Call.getArgOperand(Source.Index));
    else if (Source.Kind == OperandSource::Undefined)
      Operands.push_back(PoisonValue::get(Ty));
    else if (Source.Kind == OperandSource::Registers)
      for (unsigned Member = 0; Member != Source.Count; ++Member)
        Operands.push_back(
            toOperand(Call.getArgOperand(Source.Index + Member), Ty));
    else
      Operands.push_back(getInt32(Source.getOperand(
          Source.Count
              ? isel::IntrinsicCall(Call).getConstant(Source.Index).value_or(0)
              : 0)));
  }

  Value *Regs = call(Row.Opcode, Operands, Mask);
  Type *Ty = Call.getType();
  if (!Ty->isStructTy())
    return Ty->isVoidTy() ? Regs : toResult(Regs, Ty);
  Value *Result = PoisonValue::get(Ty);
  for (auto [Index, Member] : enumerate(Ty->subtypes()))
    Result = CreateInsertValue(
        Result, toResult(CreateExtractValue(Regs, Index), Member), Index);
  return Result;
}

bool CallBuilder::isUnused(Instruction &I) const {
  return isInstructionTriviallyDead(&I);
}

void CallBuilder::eraseUnused() {
  SmallPtrSet<Value *, 32> Own(Made.begin(), Made.end());
  SmallVector<WeakVH, 0> Pending = Made;
  while (!Pending.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Pending.pop_back_val());
    if (!I || !Own.contains(I) || !isUnused(*I))
      continue;
    append_range(Pending, I->operand_values());
    salvageDebugInfo(*I);
    I->eraseFromParent();
  }
}
