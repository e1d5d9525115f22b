// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Rewrites, for every selector, the operations that would otherwise need a
// run-time library or a stack pointer. It follows the shared preparation and
// AtomicExpand, which may make more of them.

#include "Prepare/SPIRVPrepare.h"
#include "SPIRV.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::SPIRV;

static bool hasMask(Type *Ty) {
  if (Ty->isAggregateType())
    return any_of(Ty->subtypes(), hasMask);
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1);
}

/// Whether \p I needs the bits of a vector of bools, which has none.
static bool packsMask(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return hasMask(getLoadStoreType(&I));
  return isa<BitCastInst>(I) &&
         (hasMask(I.getType()) || hasMask(I.getOperand(0)->getType()));
}

/// Of these, SelectionDAG has formulas only for integers with two halves, and
/// leaves wide division by a power of two to the combiner, which does not run.
static bool computesOddWidth(const Instruction &I) {
  if (!I.isIntDivRem() && !isa<BinaryOpIntrinsic>(I))
    return false;
  unsigned Bits = I.getOperand(0)->getType()->getScalarSizeInBits();
  return Bits == 1 || (Bits > 64 && I.isIntDivRem());
}

static bool isCandidate(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Call:
    return isa<IntrinsicInst>(I) || cast<CallInst>(I).hasByValArgument();
  case Instruction::Load:
    return I.isAtomic() &&
           (I.getType()->isIntegerTy(8) || I.getType()->isIntegerTy(16));
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return !isValueType(I.getOperand(I.getNumOperands() - 1)->getType(),
                        /*IsShader=*/false);
  case Instruction::Alloca:
    return !cast<AllocaInst>(I).isStaticAlloca();
  case Instruction::FCmp:
    return is_contained({CmpInst::FCMP_TRUE, CmpInst::FCMP_FALSE},
                        cast<CmpInst>(I).getPredicate());
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    return I.getOperand(0)->getType()->isIntOrIntVectorTy(1);
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return I.getType()->isIntOrIntVectorTy(1);
  default:
    return isa<AddrSpaceCastInst>(I) || I.getOpcode() == Instruction::FRem ||
           I.getOpcode() == Instruction::SRem;
  }
}

/// In a flat module, a byval argument may lie in a global, where a Function
/// pointer does not reach.
static void stageByValArguments(MarkerBuilder &B, CallInst &Call) {
  for (unsigned I = 0; I != Call.arg_size(); ++I) {
    if (!Call.isByValArgument(I))
      continue;
    AllocaInst *Copy = B.createVariable(Call.getParamByValType(I));
    Copy->setAlignment(
        std::max(Copy->getAlign(), Call.getParamAlign(I).valueOrOne()));
    CallInst *Move =
        B.CreateMemCpy(Copy, Copy->getAlign(), Call.getArgOperand(I),
                       Call.getParamAlign(I), *Copy->getAllocationSize(B.DL));
    lowerMemoryIntrinsic(B, *cast<MemIntrinsic>(Move));
    Move->eraseFromParent();
    Call.setArgOperand(I, Copy);
  }
}

/// Returns what is missing, if anything.
static std::string lowerIntrinsic(MarkerBuilder &B, IntrinsicInst &I) {
  Value *Result = &I;
  bool Missing = false;
  Type *Saved = getTypedPointer(B.getInt8Ty(), StorageFunction);
  if (auto *Memory = dyn_cast<MemIntrinsic>(&I))
    lowerMemoryIntrinsic(B, *Memory);
  else if (I.getIntrinsicID() == Intrinsic::stacksave)
    Result = B.IsShader ? Constant::getNullValue(I.getType())
                        : B.markPointer(OpSaveMemoryINTEL, B.getInt8Ty(),
                                        StorageFunction, I.getType(), {});
  else if (I.getIntrinsicID() == Intrinsic::stackrestore)
    Result = B.IsShader ? &I
                        : B.mark(OpRestoreMemoryINTEL, I.getType(),
                                 Input(I.getArgOperand(0), Saved));
  else if (!I.isLifetimeStartOrEnd())
    Result = lowerMathIntrinsic(B, I, Missing);
  if (Missing)
    return ("the intrinsic " + I.getCalledFunction()->getName() +
            " in a shader")
        .str();
  if (Result)
    replace(I, Result);
  return {};
}

static std::string lowerAlloca(MarkerBuilder &B, AllocaInst &I) {
  // One that runs at most once can be an ordinary variable.
  SmallVector<BasicBlock *, 4> Next(successors(I.getParent()));
  if (isa<ConstantInt>(I.getArraySize()) &&
      (Next.empty() ||
       !isPotentiallyReachableFromMany(Next, I.getParent(), nullptr)))
    I.moveBefore(&I.getFunction()->getEntryBlock().front());
  else if (B.IsShader)
    return "an array of variable length in a shader";
  else
    replace(I, lowerDynamicAlloca(B, I));
  return {};
}

static std::string lower(MarkerBuilder &B, Instruction &I) {
  B.SetInsertPoint(&I);
  Type *Ty = I.getType();
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return lowerIntrinsic(B, *Intrinsic);
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return lowerAlloca(B, *Alloca);
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    if (isFlat(B.M))
      stageByValArguments(B, *Call);
  } else if (isa<ExtractElementInst, InsertElementInst>(I)) {
    // With an index that SPIR-V has, the vector stays whole.
    Use &Index = I.getOperandUse(I.getNumOperands() - 1);
    Index.set(B.CreateZExtOrTrunc(Index, B.getInt32Ty()));
  } else if (auto *Load = dyn_cast<LoadInst>(&I)) {
    replace(I, widenAtomicLoad(B, *Load));
  } else if (auto *Compare = dyn_cast<CmpInst>(&I)) {
    replace(I, ConstantInt::getBool(Ty, Compare->getPredicate() ==
                                            CmpInst::FCMP_TRUE));
  } else if (isa<AddrSpaceCastInst>(I)) {
    if (!B.IsShader)
      replace(I, castAddressSpace(B, I.getOperand(0), Ty));
  } else if (I.getOpcode() == Instruction::FRem) {
    if (!B.IsShader)
      replace(I, lowerRemainder(B, I));
  } else if (I.getOpcode() == Instruction::SRem) {
    // Vulkan leaves OpSRem undefined for a negative operand.
    Value *L = I.getOperand(0), *R = I.getOperand(1);
    if (B.IsShader)
      replace(I, B.CreateSub(L, B.CreateMul(B.CreateSDiv(L, R), R)));
  } else if (Ty->isFPOrFPVectorTy()) {
    replace(I, B.CreateSelect(I.getOperand(0),
                              ConstantFP::get(Ty, isa<SIToFPInst>(I) ? -1 : 1),
                              ConstantFP::get(Ty, 0)));
  } else {
    replace(I, B.CreateTrunc(
                   B.CreateFPToSI(I.getOperand(0), Ty->getWithNewBitWidth(32)),
                   Ty));
  }
  return {};
}

static void lowerFunction(MarkerBuilder &B, Function &F,
                          const TargetMachine &TM) {
  EliminateUnreachableBlocks(F);
  SmallVector<Instruction *, 32> Candidates;
  bool IsOdd = false;
  for (Instruction &I : instructions(F)) {
    IsOdd |= packsMask(I) || computesOddWidth(I);
    if (isCandidate(I))
      Candidates.push_back(&I);
  }
  for (Instruction *I : Candidates)
    if (std::string What = lower(B, *I); !What.empty())
      return refuse(*I, What);
  // SelectionDAG's legalizer would fail on these, so ours goes first.
  if (IsOdd)
    isel::legalizeFunction(F, isel::CommonTargetLowering::get(TM, F));
}

void SPIRV::lowerOperations(Module &M, const TargetMachine &TM) {
  MarkerBuilder B(M);
  for (Function &F : M)
    if (!F.isDeclaration())
      lowerFunction(B, F, TM);
  if (!B.IsShader)
    createChains(B);
}
