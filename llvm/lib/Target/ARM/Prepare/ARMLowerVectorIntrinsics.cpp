// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites the NEON intrinsics that plain IR can express, or that take more
// than one instruction.

#include "ARM.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// The lanes of \p V as big-endian code has them in a register, or the reverse.
static Value *inRegisterOrder(IRBuilderBase &B, Value *V) {
  return V->getType()->isVectorTy() &&
                 B.GetInsertBlock()->getDataLayout().isBigEndian()
             ? B.CreateVectorReverse(V)
             : V;
}

namespace {

/// A load or store, as its name describes it: vld3lane, say, or vst1x2.
class Access {
public:
  Access(IntrinsicInst &I, StringRef Name);
  void lower();

private:
  Value *at(uint64_t Index, Type *Unit) {
    return B.CreateConstGEP1_32(Unit, I.getOperand(0), Index);
  }
  Value *move(Value *Stored, uint64_t Index, Type *Unit);
  void moveLanes(Value *Lane);
  SmallVector<Value *, 4> moveDoublewords(ArrayRef<Value *> Stored,
                                          uint64_t Index);
  void moveStructures();

  IntrinsicInst &I;
  IRBuilder<> B;
  StringRef Form;
  bool IsLoad;
  FixedVectorType *Ty;
  /// What is stored or partly replaced, and afterwards what was loaded.
  SmallVector<Value *, 4> Members;
};

} // namespace

Access::Access(IntrinsicInst &I, StringRef Name)
    : I(I), B(&I), Form(Name.drop_front(4)), IsLoad(Name.starts_with("vld")) {
  for (Value *Arg : I.args())
    if (Arg->getType()->isVectorTy())
      Members.push_back(Arg);
  if (auto *Tuple = dyn_cast<StructType>(I.getType()); Tuple && Members.empty())
    Members.assign(Tuple->getNumElements(),
                   PoisonValue::get(Tuple->getElementType(0)));
  else if (Members.empty())
    Members = {PoisonValue::get(I.getType())};
  Ty = cast<FixedVectorType>(Members[0]->getType());
}

Value *Access::move(Value *Stored, uint64_t Index, Type *Unit) {
  // Users point these at any byte, whatever the type says.
  if (IsLoad)
    return B.CreateAlignedLoad(Unit, at(Index, Unit), Align(1));
  return B.CreateAlignedStore(Stored, at(Index, Unit), Align(1));
}

/// One structure, to or from \p Lane; or, without one, to every lane.
void Access::moveLanes(Value *Lane) {
  for (auto [Index, Member] : enumerate(Members)) {
    Value *Moved = move(IsLoad ? nullptr : B.CreateExtractElement(Member, Lane),
                        Index, Ty->getElementType());
    if (IsLoad)
      Member = Lane ? B.CreateInsertElement(Member, Moved, Lane)
                    : B.CreateVectorSplat(Ty->getNumElements(), Moved);
  }
}

SmallVector<Value *, 4> Access::moveDoublewords(ArrayRef<Value *> Stored,
                                                uint64_t Index) {
  Type *Unit = Stored[0]->getType();
  SmallVector<Value *, 6> Args = {at(Index, Unit)};
  for (Value *Member : Stored.take_front(IsLoad ? 0 : Stored.size()))
    Args.push_back(inRegisterOrder(B, Member));
  Args.push_back(B.getInt32(1));
  Type *Result =
      IsLoad ? StructType::get(B.getContext(),
                               SmallVector<Type *, 4>(Stored.size(), Unit))
             : B.getVoidTy();
  Value *Call = B.CreateIntrinsic(Result, I.getIntrinsicID(), Args);
  SmallVector<Value *, 4> Loaded;
  for (unsigned Member = 0; IsLoad && Member != Stored.size(); ++Member)
    Loaded.push_back(inRegisterOrder(B, B.CreateExtractValue(Call, Member)));
  return Loaded;
}

/// An instruction moves a doubleword of each member. Its lanes are integers.
void Access::moveStructures() {
  unsigned Lanes = 64 / Ty->getScalarSizeInBits();
  SmallVector<SmallVector<Value *, 4>, 2> Halves;
  for (unsigned First = 0; First != Ty->getNumElements(); First += Lanes) {
    auto Stored = to_vector(map_range(Members, [&](Value *Member) {
      return B.CreateShuffleVector(
          B.CreateBitCast(Member, VectorType::getInteger(Ty)),
          createSequentialMask(First, Lanes, 0));
    }));
    Halves.push_back(moveDoublewords(Stored, Halves.size() * Members.size()));
  }
  if (IsLoad)
    for (auto [Member, Low, High] :
         zip_equal(Members, Halves.front(), Halves.back()))
      Member = B.CreateBitCast(
          Halves.size() == 1 ? Low : concatenateVectors(B, {Low, High}), Ty);
}

void Access::lower() {
  if (Form == "lane" || Form == "dup") {
    moveLanes(Form == "lane" ? I.getOperand(I.arg_size() - 2) : nullptr);
  } else if (Form.empty() && Members.size() > 1 && Ty->getNumElements() > 1) {
    moveStructures();
  } else {
    for (auto [Index, Member] : enumerate(Members))
      Member = move(Member, Index, Ty);
  }
  Value *Result =
      I.getType()->isStructTy() ? PoisonValue::get(I.getType()) : Members[0];
  for (auto [Index, Member] : enumerate(Members))
    if (I.getType()->isStructTy())
      Result = B.CreateInsertValue(Result, Member, Index);
  if (IsLoad)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}

/// One lane of 64 bits has no register class, so the work is done twice over.
static void doubleLanes(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  auto Args = to_vector(map_range(
      I.args(), [&](Value *Arg) { return concatenateVectors(B, {Arg, Arg}); }));
  Value *Twice = B.CreateIntrinsic(FixedVectorType::get(B.getInt64Ty(), 2),
                                   I.getIntrinsicID(), Args);
  I.replaceAllUsesWith(B.CreateShuffleVector(Twice, ArrayRef<int>{0}));
  I.eraseFromParent();
}

/// Gives \p Call its vectors, and takes its results, in the order of registers.
void ARM::reverseVectors(CallInst &Call) {
  IRBuilder<> B(&Call);
  for (Use &Arg : Call.args())
    Arg.set(inRegisterOrder(B, Arg));
  B.SetInsertPoint(Call.getNextNode());
  auto Users = to_vector(make_pointer_range(Call.uses()));
  Value *Result = inRegisterOrder(B, &Call);
  if (auto *Tuple = dyn_cast<StructType>(Call.getType()))
    for (auto [Index, Member] : enumerate(Tuple->elements()))
      if (Member->isVectorTy())
        Result = B.CreateInsertValue(
            Result, inRegisterOrder(B, B.CreateExtractValue(&Call, Index)),
            Index);
  for (Use *Own : Users)
    Own->set(Result);
}

/// Whether the intrinsic of this name cares about the order of its lanes.
static bool crossesLanes(StringRef Name) {
  return Name.starts_with("rot") || Name.ends_with("mmla") ||
         any_of(std::array{"vpadd", "vpm", "vtb", "aes", "sha", "bfmlal"},
                [&](StringRef Start) {
                  return Name.starts_with(Start) && !Name.starts_with("vpaddl");
                });
}

void ARM::lowerVectorIntrinsic(IntrinsicInst &I) {
  StringRef Name =
      Intrinsic::getBaseName(I.getIntrinsicID()).rsplit('.').second;
  if (Name.starts_with("vld") || Name.starts_with("vst"))
    return Access(I, Name).lower();
  if (crossesLanes(Name))
    reverseVectors(I);
  // GlobalISel keeps this flag, though it loses the difference between the
  // types.
  if (I.getType()->isFPOrFPVectorTy())
    I.setHasAllowReciprocal(true);
  if (I.getType() == FixedVectorType::get(Type::getInt64Ty(I.getContext()), 1))
    doubleLanes(I);
}
