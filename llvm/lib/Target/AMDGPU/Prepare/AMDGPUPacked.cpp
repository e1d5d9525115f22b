// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Performs arithmetic on vectors of 16-bit elements two at a time. Such vectors
// then stay in words through loads, stores and phis.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct PackedForm {
  /// An instruction's opcode, or else an intrinsic.
  unsigned Operation;
  Intrinsic::ID ID;
  unsigned Opcode, Modifiers = 0;
};

} // namespace

static constexpr unsigned Call = Instruction::Call;
static constexpr PackedForm PackedForms[] = {
    {Instruction::FAdd, {}, V_PK_ADD_F16},
    {Instruction::FSub, {}, V_PK_ADD_F16, (Negate | Magnitude) << 1},
    {Instruction::FMul, {}, V_PK_MUL_F16},
    {Instruction::Add, {}, V_PK_ADD_U16},
    {Instruction::Sub, {}, V_PK_SUB_U16},
    {Instruction::Mul, {}, V_PK_MUL_LO_U16},
    {Instruction::Shl, {}, V_PK_LSHLREV_B16},
    {Instruction::LShr, {}, V_PK_LSHRREV_B16},
    {Instruction::AShr, {}, V_PK_ASHRREV_I16},
    {Call, Intrinsic::fma, V_PK_FMA_F16},
    {Call, Intrinsic::fmuladd, V_PK_FMA_F16},
    {Call, Intrinsic::minnum, V_PK_MIN_F16},
    {Call, Intrinsic::maxnum, V_PK_MAX_F16},
    {Call, Intrinsic::smin, V_PK_MIN_I16},
    {Call, Intrinsic::smax, V_PK_MAX_I16},
    {Call, Intrinsic::umin, V_PK_MIN_U16},
    {Call, Intrinsic::umax, V_PK_MAX_U16},
    {Call, Intrinsic::uadd_sat, V_PK_ADD_U16, Clamp},
    {Call, Intrinsic::usub_sat, V_PK_SUB_U16, Clamp},
    {Call, Intrinsic::sadd_sat, V_PK_ADD_I16, Clamp},
    {Call, Intrinsic::ssub_sat, V_PK_SUB_I16, Clamp}};

static bool isPacked(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector && Vector->getNumElements() % 2 == 0 &&
         (Ty->getScalarType()->is16bitFPTy() || Ty->isIntOrIntVectorTy(16));
}

static Intrinsic::ID getIntrinsic(const Instruction &I) {
  return isa<CallInst>(I) ? cast<CallInst>(I).getIntrinsicID()
                          : Intrinsic::not_intrinsic;
}

static const PackedForm *findForm(const Instruction &I) {
  if (!isPacked(I.getType()) || I.getType()->getScalarType()->isBFloatTy())
    return nullptr;
  const PackedForm *Found = find_if(PackedForms, [&](const PackedForm &Row) {
    return Row.Operation == I.getOpcode() && Row.ID == getIntrinsic(I);
  });
  return Found == std::end(PackedForms) ? nullptr : Found;
}

static Type *getWordsType(Type *Ty) {
  Type *Word = Type::getInt32Ty(Ty->getContext());
  unsigned Count = Ty->getPrimitiveSizeInBits() / 32;
  return Count == 1 ? Word : FixedVectorType::get(Word, Count);
}

/// Casts what \p V was cast from, so that its elements are never taken apart.
static Value *recast(IRBuilderBase &B, Value *V, Type *Ty) {
  while (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  // A word with one half undefined must not be undefined as a whole.
  if (auto *Known = dyn_cast<Constant>(V);
      Known && Known->containsUndefOrPoisonElement())
    V = Constant::replaceUndefsWith(
        Known, Constant::getNullValue(V->getType()->getScalarType()));
  return B.CreateBitCast(V, Ty);
}

static Value *asWords(IRBuilderBase &B, Value *V) {
  return recast(B, V, getWordsType(V->getType()));
}

static Value *compute(IRBuilderBase &B, Instruction &I,
                      const PackedForm &Form) {
  SmallVector<Value *, 3> Args;
  for (Value *Op : I.operand_values())
    if (isPacked(Op->getType()))
      Args.push_back(asWords(B, Op));
  if (I.isShift())
    std::swap(Args[0], Args[1]);
  // The minimum and the maximum pass over a NaN only if it is quiet.
  if ((Form.Opcode == V_PK_MIN_F16 || Form.Opcode == V_PK_MAX_F16) &&
      !I.hasNoNaNs())
    for (Value *&Arg : Args)
      Arg = performByWord(B, V_PK_MAX_F16, {Arg, Arg});
  return performByWord(B, Form.Opcode, Args, B.getInt32(Form.Modifiers));
}

/// The words of what \p I gives, or null if it stays as it is.
static Value *lower(IRBuilderBase &B, Instruction &I) {
  auto Words = [&](unsigned Index) { return asWords(B, I.getOperand(Index)); };
  if (const PackedForm *Form = findForm(I))
    return compute(B, I, *Form);
  if (I.isBitwiseLogicOp()) {
    Value *First = Words(0);
    return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), First, Words(1));
  }
  if (isa<FreezeInst>(I))
    return B.CreateFreeze(Words(0));
  if (I.getOpcode() == Instruction::FNeg)
    return B.CreateXor(Words(0), 0x80008000);
  if (getIntrinsic(I) == Intrinsic::fabs)
    return B.CreateAnd(Words(0), 0x7fff7fff);
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Instruction *Copy = B.Insert(Load->clone());
    Copy->mutateType(getWordsType(I.getType()));
    Copy->dropUnknownNonDebugMetadata(
        {LLVMContext::MD_invariant_load, LLVMContext::MD_nontemporal});
    return Copy;
  }
  if (isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy()) {
    Value *Taken = Words(1);
    return B.CreateSelect(I.getOperand(0), Taken, Words(2));
  }
  return nullptr;
}

void AMDGPU::lowerPackedOperations(Function &F) {
  // An intrinsic's vectors have been cast to words.
  if (none_of(instructions(F), [](const Instruction &I) {
        return findForm(I) ||
               (isa<BitCastInst>(I) && isPacked(I.getOperand(0)->getType()) &&
                I.getType()->isIntOrIntVectorTy(32));
      }))
    return;
  IRBuilder<> B(F.getContext());
  SmallVector<std::pair<PHINode *, PHINode *>, 8> Phis;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    for (Instruction &I : make_early_inc_range(*Block)) {
      B.SetInsertPoint(&I);
      if (isa<StoreInst, BitCastInst>(I) &&
          isPacked(I.getOperand(0)->getType()))
        I.setOperand(0, asWords(B, I.getOperand(0)));
      if (!isPacked(I.getType()))
        continue;
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        Phis.emplace_back(Phi, B.CreatePHI(getWordsType(I.getType()),
                                           Phi->getNumIncomingValues()));
        B.SetInsertPoint(Block->getFirstInsertionPt());
        I.replaceAllUsesWith(B.CreateBitCast(Phis.back().second, I.getType()));
      } else if (Value *Words = lower(B, I)) {
        I.replaceAllUsesWith(B.CreateBitCast(Words, I.getType()));
        I.eraseFromParent();
      }
    }
  }
  for (auto [Old, New] : Phis) {
    for (auto [Incoming, From] : zip(Old->incoming_values(), Old->blocks())) {
      B.SetInsertPoint(From->getTerminator());
      int Earlier = New->getBasicBlockIndex(From);
      New->addIncoming(Earlier < 0 ? asWords(B, Incoming)
                                   : New->getIncomingValue(Earlier),
                       From);
    }
    Old->eraseFromParent();
  }
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<BitCastInst>(I) && I.use_empty())
      I.eraseFromParent();
}
