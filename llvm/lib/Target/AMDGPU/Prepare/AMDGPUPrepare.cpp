// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Lowers what depends on the whole module, for every selector.

#include "Prepare/AMDGPUPrepare.h"
#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace AMDGPU;

/// Marks a function for lowerBufferPointers.
constexpr StringLiteral UsesBuffers = "amdgpu-uses-buffers";

static void lowerCall(CallInst &Call, const Chip &C) {
  if (Call.isInlineAsm())
    return lowerInlineAsm(Call, C);
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_global_atomic_fadd ||
      Call.getIntrinsicID() == Intrinsic::amdgcn_flat_atomic_fadd) {
    Call.replaceAllUsesWith(IRBuilder<>(&Call).CreateAtomicRMW(
        AtomicRMWInst::FAdd, Call.getArgOperand(0), Call.getArgOperand(1), {},
        AtomicOrdering::Monotonic));
    Call.eraseFromParent();
    return;
  }
  Call.setTailCall(false);
  markBlocks(Call);
}

/// IR that was made for any target has its allocas in flat memory.
static void makePrivate(AllocaInst &Flat) {
  IRBuilder<> B(&Flat);
  AllocaInst *Own = B.CreateAlloca(Flat.getAllocatedType(), PrivateSpace,
                                   Flat.getArraySize());
  Own->setAlignment(Flat.getAlign());
  Flat.replaceAllUsesWith(B.CreateAddrSpaceCast(Own, Flat.getType()));
  Flat.eraseFromParent();
}

static bool computesInOtherLanes(const CallInst *Call) {
  return is_contained({Intrinsic::amdgcn_strict_wwm, Intrinsic::amdgcn_wwm,
                       Intrinsic::amdgcn_strict_wqm},
                      Call->getIntrinsicID());
}

/// Only active lanes store, so a variable in memory would lose the others.
static void promoteVariables(Function &F) {
  SmallVector<AllocaInst *, 16> Variables;
  for (Instruction &I : F.front())
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && isAllocaPromotable(Alloca))
      Variables.push_back(Alloca);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
}

static void prepareFunction(Function &F, const Chip &C) {
  if (any_of(F.args(),
             [](const Argument &Arg) { return isIn(&Arg, BufferSpace); }))
    F.addFnAttr(UsesBuffers);
  SmallVector<CallInst *, 32> Calls;
  SmallVector<AllocaInst *, 0> FlatAllocas;
  SmallVector<LoadInst *, 8> ConstantLoads;
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I))
      Calls.push_back(Call);
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->getPointerAddressSpace() == ConstantSpace)
      ConstantLoads.push_back(Load);
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && isIn(Alloca, FlatSpace))
      FlatAllocas.push_back(Alloca);
    if (isIn(&I, BufferSpace) || any_of(I.operand_values(), [](const Value *V) {
          return isIn(V, BufferSpace);
        }))
      F.addFnAttr(UsesBuffers);
  }
  for (LoadInst *Load : ConstantLoads)
    widenInputLoad(*Load);
  for (AllocaInst *Alloca : FlatAllocas)
    makePrivate(*Alloca);
  // Lowering may split the entry block.
  hoistFixedAllocas(F);
  bool NeedsRegisters = any_of(Calls, computesInOtherLanes);
  for (CallInst *Call : Calls)
    lowerCall(*Call, C);
  if (NeedsRegisters)
    promoteVariables(F);
}

void AMDGPU::prepare(Module &M, const TargetMachine &TM) {
  const MCSubtargetInfo &STI = AMDGPUSubtarget::get(TM, M);
  for (Function &F : M)
    if (isKernel(F) && !F.isDeclaration() &&
        any_of(F.users(), IsaPred<CallInst>))
      isel::separateKernel(F, CallingConv::C);
  for (Function &F : M)
    if (!F.isDeclaration())
      prepareFunction(F, getChip(STI));
  SmallVector<Constant *, 8> Locals;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Locals.push_back(&Variable);
  isel::expandConstants(M, Locals, /*IncludeSelf=*/false);
  noteInputs(M);
  noteRegisterLimits(M, STI);
  layOutLocalMemory(M);
  for (Function &F : make_early_inc_range(M)) {
    markBlocks(F, TM);
    if (isKernel(F) && !F.isDeclaration() && !F.hasMetadata(KernelDescription))
      lowerKernel(F);
    else if (isShader(F) && !F.isDeclaration() &&
             !F.hasFnAttribute("amdgpu-shader-scalars"))
      lowerShader(F, TM.getTargetTriple());
  }
  for (Function &F : make_early_inc_range(M))
    if (F.hasFnAttribute(UsesBuffers) && !F.isDeclaration())
      lowerBufferPointers(F);
}
