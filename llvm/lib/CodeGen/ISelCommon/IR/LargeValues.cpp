// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Keeps large arrays and structures in memory. As values, each selector would
// list all their registers again for every member that is inserted.

#include "Prepare.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::isel;

/// The most that a CPU keeps in registers and spills.
constexpr uint64_t MostBytesOnCPU = 256;
/// The most that any convention passes in registers: 16 of HVX's.
constexpr uint64_t MostArgumentBytes = 2048;

bool isel::handlesLargeValue(const Instruction &I) {
  Type *Ty = (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType();
  return Ty->isAggregateType() &&
         I.getDataLayout().getTypeAllocSize(Ty) > MostBytesOnCPU;
}

bool isel::isLongArgument(Type *Ty, const DataLayout &DL) {
  return Ty->isSized() && DL.getTypeAllocSize(Ty) > MostArgumentBytes;
}

// A GPU has no routine to copy them with.
bool isel::demotesLargeValues(const CommonTargetLowering &TLI) {
  return TLI.getLibcallName(RTLIB::MEMCPY);
}

namespace {

class Demoter {
public:
  Demoter(Function &F, uint64_t MostBytes)
      : F(F), DL(F.getDataLayout()), MostBytes(MostBytes), B(F.getContext()) {}
  void run();

private:
  struct Place {
    Value *Pointer;
    Align Alignment;
  };

  bool isLarge(Type *Ty) const {
    return Ty->isAggregateType() && DL.getTypeAllocSize(Ty) > MostBytes;
  }
  Place makeSlot(Type *Ty) {
    Align Alignment = DL.getPrefTypeAlign(Ty);
    return {createTemporary(F, Ty, Alignment), Alignment};
  }
  Place getMember(Place Whole, Type *Ty, ArrayRef<unsigned> Indices);
  std::optional<Place> find(Value *V);
  void copy(Place To, Place From, Type *Ty, bool IsVolatile = false) {
    B.CreateMemCpy(To.Pointer, To.Alignment, From.Pointer, From.Alignment,
                   DL.getTypeAllocSize(Ty), IsVolatile);
  }
  void write(Place To, Value *V, bool IsVolatile = false);
  bool define(Instruction &I, Place Own);
  bool use(Instruction &I);

  Function &F;
  const DataLayout &DL;
  const uint64_t MostBytes;
  IRBuilder<> B;
  DenseMap<Value *, Place> Places;
};

} // namespace

Demoter::Place Demoter::getMember(Place Whole, Type *Ty,
                                  ArrayRef<unsigned> Indices) {
  SmallVector<Value *, 4> Steps = {B.getInt32(0)};
  for (unsigned Index : Indices)
    Steps.push_back(B.getInt32(Index));
  int64_t Offset = DL.getIndexedOffsetInType(Ty, Steps);
  return {B.CreatePtrAdd(Whole.Pointer, B.getInt32(Offset)),
          commonAlignment(Whole.Alignment, Offset)};
}

/// Where \p V is, if it is large and no argument.
std::optional<Demoter::Place> Demoter::find(Value *V) {
  if (auto *Known = dyn_cast<Constant>(V);
      Known && isLarge(V->getType()) && !Places.contains(V)) {
    auto *Data =
        new GlobalVariable(*F.getParent(), V->getType(), /*isConstant=*/true,
                           GlobalValue::PrivateLinkage, Known);
    Places[V] = {Data, DL.getABITypeAlign(V->getType())};
  }
  auto Found = Places.find(V);
  return Found == Places.end() ? std::nullopt : std::optional(Found->second);
}

void Demoter::write(Place To, Value *V, bool IsVolatile) {
  if (isa<UndefValue>(V))
    return;
  if (isa<ConstantAggregateZero>(V))
    B.CreateMemSet(To.Pointer, B.getInt8(0), DL.getTypeAllocSize(V->getType()),
                   To.Alignment, IsVolatile);
  else if (std::optional<Place> From = find(V))
    copy(To, *From, V->getType(), IsVolatile);
  else
    B.CreateAlignedStore(V, To.Pointer, To.Alignment, IsVolatile);
}

/// Puts the result of \p I in its place. Returns whether that replaces it.
bool Demoter::define(Instruction &I, Place Own) {
  Type *Ty = I.getType();
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    copy(Own, {Load->getPointerOperand(), Load->getAlign()}, Ty,
         Load->isVolatile());
  } else if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    if (Places.lookup(I.getOperand(0)).Pointer != Own.Pointer)
      write(Own, I.getOperand(0));
    write(getMember(Own, Ty, Insert->getIndices()), I.getOperand(1));
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    // The old value may still be wanted when the new one is on its way.
    Place Next = makeSlot(Ty);
    for (auto [V, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      write(Next, V);
    }
    B.SetInsertPoint(I.getParent(), I.getParent()->getFirstInsertionPt());
    copy(Own, Next, Ty);
  } else if (isa<SelectInst>(I)) {
    Place Other = makeSlot(Ty);
    write(Own, I.getOperand(2));
    write(Other, I.getOperand(1));
    B.CreateMemMove(Own.Pointer, Own.Alignment,
                    B.CreateSelect(I.getOperand(0), Other.Pointer, Own.Pointer),
                    Own.Alignment, DL.getTypeAllocSize(Ty));
  } else if (isa<FreezeInst>(I)) {
    write(Own, I.getOperand(0));
  } else if (auto *Extract = dyn_cast<ExtractValueInst>(&I);
             Extract && find(I.getOperand(0))) {
    Value *Whole = I.getOperand(0);
    copy(Own, getMember(*find(Whole), Whole->getType(), Extract->getIndices()),
         Ty);
  } else {
    use(I);
    BasicBlock::iterator After = isa<CallBase>(I)
                                     ? getContinuation(cast<CallBase>(I))
                                     : std::next(I.getIterator());
    B.SetInsertPoint(After->getParent(), After);
    B.CreateAlignedStore(&I, Own.Pointer, Own.Alignment);
    return false;
  }
  return true;
}

/// Has \p I read its large operands from memory. Returns whether that replaces
/// it.
bool Demoter::use(Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    write({Store->getPointerOperand(), Store->getAlign()}, I.getOperand(0),
          Store->isVolatile());
    return true;
  }
  for (Use &Op : I.operands()) {
    std::optional<Place> From = find(Op);
    if (!From)
      continue;
    if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
      Place Member = getMember(*From, Op->getType(), Extract->getIndices());
      I.replaceAllUsesWith(
          B.CreateAlignedLoad(I.getType(), Member.Pointer, Member.Alignment));
      return true;
    }
    Op.set(B.CreateAlignedLoad(Op->getType(), From->Pointer, From->Alignment));
  }
  return false;
}

void Demoter::run() {
  SmallVector<Instruction *, 16> Work, Replaced;
  auto IsLarge = [&](const Value *V) { return isLarge(V->getType()); };
  for (Instruction &I : instructions(F)) {
    if (IsLarge(&I)) {
      // A chain of insertions works in one place.
      auto *Last = isa<InsertValueInst>(I)
                       ? dyn_cast<Instruction>(I.getOperand(0))
                       : nullptr;
      bool Continues = Last && Last->hasOneUse() &&
                       Last->getParent() == I.getParent() &&
                       Places.contains(Last);
      Place Own = Continues ? Places.lookup(Last) : makeSlot(I.getType());
      Places[&I] = Own;
    }
    if (IsLarge(&I) || any_of(I.operand_values(), IsLarge))
      Work.push_back(&I);
  }
  for (Instruction *I : Work) {
    B.SetInsertPoint(I);
    if (IsLarge(I) ? define(*I, Places.lookup(I)) : use(*I))
      Replaced.push_back(I);
  }
  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
}

void isel::demoteValues(Function &F, uint64_t MostBytes) {
  Demoter(F, MostBytes).run();
}

void isel::demoteLargeValues(Function &F) { demoteValues(F, MostBytesOnCPU); }
