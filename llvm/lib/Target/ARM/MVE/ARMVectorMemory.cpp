// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads and stores of registers, the program's and those that move lanes.

#include "MVE/ARMVectorBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::ARM;

Value *VectorBuilder::access(unsigned Opcode, const Run &Memory, unsigned Index,
                             unsigned Width, Value *Stored) {
  int64_t Offset = int64_t(Index) * 16 * Memory.Bits / Width;
  APInt Known(32, Offset);
  Value *Base = Memory.Pointer->stripAndAccumulateConstantOffsets(
      F.getDataLayout(), Known, /*AllowNonInbounds=*/true);
  Value *Mask = Memory.Masks.empty() ? nullptr : Memory.Masks[Index];

  // Only the selectors know where a slot is.
  if (isa<AllocaInst>(Base) && Base != Scratch && !Mask &&
      Width == Memory.Bits) {
    Value *Pointer = CreatePtrAdd(Memory.Pointer, getInt32(Offset));
    Align Alignment = commonAlignment(Memory.Alignment, Offset);
    return Stored ? static_cast<Value *>(
                        CreateAlignedStore(Stored, Pointer, Alignment))
                  : CreateAlignedLoad(RegisterTy, Pointer, Alignment);
  }

  if (!isValidOffset(getAddrMode(describe(Opcode)), Known.getSExtValue())) {
    Base = Memory.Pointer;
    Known = Offset;
  }
  Registers Operands(bool(Stored), Stored);
  Operands.append({Base, getInt(Known)});
  return call(Opcode, Operands, Mask);
}

/// The instruction for lanes that fill their places is the one with the
/// longest reach that alignment allows.
static unsigned findAccess(const Run &Memory, unsigned Width,
                           ArrayRef<unsigned> Families) {
  if (Memory.Bits != Width)
    return findMember(Families[Log2_32(Memory.Bits / 8)], Width);
  unsigned Size =
      std::min({Log2_32(Width / 8), 2U, unsigned(Log2(Memory.Alignment))});
  return findMember(Families[Size], 8 << Size);
}

Registers VectorBuilder::load(const Run &From, unsigned Width, bool Signed) {
  using namespace Family;
  unsigned Opcode = Signed && From.Bits != Width
                        ? findAccess(From, Width, {qVLDRBs, qVLDRHs})
                        : findAccess(From, Width, {qVLDRBu, qVLDRHu, qVLDRWu});
  Registers Regs;
  for (unsigned Index = 0; Index != From.Lanes * Width / 128; ++Index)
    Regs.push_back(access(Opcode, From, Index, Width, nullptr));
  return Regs;
}

void VectorBuilder::store(const Run &To, const Held &Place) {
  using namespace Family;
  unsigned Opcode = findAccess(To, Place.Width, {qVSTRB, qVSTRH, qVSTRW});
  for (auto [Index, Reg] : enumerate(Place.Regs))
    access(Opcode, To, Index, Place.Width, Reg);
}

Run VectorBuilder::getScratch(unsigned Lanes, unsigned Bits) {
  Type *Ty = ArrayType::get(getInt8Ty(), Lanes * Bits / 8);
  if (!Scratch) {
    InsertPointGuard Guard(*this);
    SetInsertPoint(F.getEntryBlock().begin());
    Scratch = Insert(new AllocaInst(Ty, 0, nullptr, Align(8)));
  }
  if (Scratch->getAllocatedType()->getArrayNumElements() <
      Ty->getArrayNumElements())
    Scratch->setAllocatedType(Ty);
  return {Scratch, Lanes, Bits, Align(8)};
}

void VectorBuilder::noteReaders(Instruction *Before, ArrayRef<Value *> Loads) {
  for (Instruction *I = GetInsertPoint()->getPrevNode(); I != Before;
       I = I->getPrevNode())
    if (I->mayWriteToMemory())
      Readers[I].append(Loads.begin(), Loads.end());
}

bool VectorBuilder::isUnused(Instruction &I) const {
  auto Found = Readers.find(&I);
  return CallBuilder::isUnused(I) ||
         (Found != Readers.end() &&
          none_of(Found->second, [](Value *Load) { return Load; }));
}

Registers VectorBuilder::resize(ArrayRef<Value *> Regs, unsigned From,
                                unsigned To, bool Signed) {
  if (From == To)
    return Registers(Regs);
  Run Memory = getScratch(Regs.size() * 128 / From, std::min(From, To));
  Instruction *Before = GetInsertPoint()->getPrevNode();
  store(Memory, {Registers(Regs), From});
  Registers Result = load(Memory, To, Signed);
  noteReaders(Before, Result);
  return Result;
}

Registers VectorBuilder::permute(ArrayRef<Value *> Sources,
                                 ArrayRef<int> Bytes) {
  Run Memory = getScratch(4 * Sources.size(), 32);
  Instruction *Before = GetInsertPoint()->getPrevNode();
  store(Memory, {Registers(Sources), 32});
  Registers Result;
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(16)) {
    auto Offsets = map_to_vector(Bytes.take_front(16), [](int Byte) {
      return uint8_t(std::max(Byte, 0));
    });
    Result.push_back(
        call(qVGATHERB0uv16i8,
             {Scratch, CreateBitCast(ConstantDataVector::get(Context, Offsets),
                                     RegisterTy)}));
  }
  noteReaders(Before, Result);
  return Result;
}

/// The last access at the pointer that \p Next moves takes its place, if all
/// that follows can use the new pointer.
void VectorBuilder::addStep(GetElementPtrInst &Next) {
  APInt Step(32, 0);
  Value *Base = Next.getPointerOperand();
  if (!isa<PHINode>(Base) || Next.use_empty() ||
      !Next.accumulateConstantOffset(F.getDataLayout(), Step))
    return;
  auto IsAccess = [&](Instruction *I) {
    return I->getParent() == Next.getParent() &&
           findRelative(isel::getCalledOpcode(I), Relation::Stepping);
  };
  auto OffsetOf = [&](Instruction *Access) -> Use & {
    return cast<CallInst>(Access)->getArgOperandUse(
        isel::FirstOperand + 1 + Access->getType()->isVoidTy());
  };
  auto Fits = [&](Instruction *Access, const APInt &Offset) {
    return isValidOffset(getAddrMode(describe(isel::getCalledOpcode(Access))),
                         Offset.getSExtValue());
  };
  auto Rebased = [&](Instruction *Access) {
    return cast<ConstantInt>(OffsetOf(Access))->getValue() - Step;
  };

  Instruction *Own = nullptr;
  for (User *U : Base->users())
    if (auto *I = cast<Instruction>(U);
        IsAccess(I) && cast<ConstantInt>(OffsetOf(I))->isZero() &&
        (!Own || Own->comesBefore(I)))
      Own = I;
  if (!Own || !Fits(Own, Step))
    return;
  auto IsEarlier = [&](Instruction *I) {
    return I->getParent() == Own->getParent() && !isa<PHINode>(I) &&
           I->comesBefore(Own);
  };
  SmallVector<Instruction *, 4> Later;
  for (User *U : Base->users())
    if (auto *I = cast<Instruction>(U); I != Own && I != &Next &&
                                        !isInstructionTriviallyDead(I) &&
                                        !IsEarlier(I))
      Later.push_back(I);
  if (any_of(Next.users(),
             [&](User *U) {
               return IsEarlier(cast<Instruction>(U)) || U == Own;
             }) ||
      !all_of(Later, [&](Instruction *I) {
        return IsAccess(I) && Fits(I, Rebased(I));
      }))
    return;

  Beats Old = Beats::of(Own, ST).value_or(Beats());
  Old.Operands.back() = getInt(Step);
  SetInsertPoint(Own);
  Value *Pointer = call(findRelative(Old.Opcode, Relation::Stepping)->To,
                        Old.Operands, Old.Mask);
  if (Pointer->getType()->isStructTy()) {
    Own->replaceAllUsesWith(CreateExtractValue(Pointer, 0));
    Pointer = CreateExtractValue(Pointer, 1);
  }
  for (Instruction *Access : Later) {
    OffsetOf(Access).set(getInt(Rebased(Access)));
    Access->replaceUsesOfWith(Base, Pointer);
  }
  Next.replaceAllUsesWith(Pointer);
  Next.eraseFromParent();
  Own->eraseFromParent();
}

void VectorBuilder::addSteps(BasicBlock &BB) {
  SmallVector<GetElementPtrInst *, 4> Steps;
  for (Instruction &I : BB)
    if (auto *Next = dyn_cast<GetElementPtrInst>(&I);
        Next && Next->getType()->isPointerTy() &&
        any_of(Next->users(), IsaPred<PHINode>))
      Steps.push_back(Next);
  for (GetElementPtrInst *Next : Steps)
    addStep(*Next);
}
