// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The order of a shader's IR steps. Logical addressing has no pointer that
// could cross a call or rest in memory, so calls are inlined and variables
// promoted until every pointer can be traced to its object.

#include "Prepare/Shader/SPIRVShader.h"
#include "SPIRV.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::SPIRV;

static void inlineCallees(Function &F) {
  SmallVector<CallInst *, 16> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !Call->getCalledFunction()->isDeclaration())
      Calls.push_back(Call);
  // Inlining splits a block, which is quickest near its end.
  for (CallInst *Call : reverse(Calls)) {
    InlineFunctionInfo Info;
    if (!InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false)
             .isSuccess())
      return refuse(*Call, "a call that cannot be inlined into a shader");
  }
}

static void inlineAll(Module &M) {
  SmallVector<Function *, 16> CalleesFirst;
  CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group) {
    Function *F = Group->front()->getFunction();
    if (!F || F->isDeclaration())
      continue;
    if (Group.hasCycle())
      return isel::refuse(*F, "recursion in a shader is not supported", {});
    CalleesFirst.push_back(F);
  }
  for (Function *F : CalleesFirst)
    inlineCallees(*F);
  // A module without an entry point is a library, which keeps what it exports.
  bool IsLibrary = none_of(M, isEntryPoint);
  for (Function &F : M) {
    if (!isEntryPoint(F) && (!IsLibrary || F.isDiscardableIfUnused())) {
      F.deleteBody();
      F.setComdat(nullptr);
    }
  }
}

static bool holdsReference(Type *Ty) {
  return Ty->isPointerTy() || Ty->isTargetExtTy() ||
         any_of(Ty->subtypes(), holdsReference);
}

/// An entry point runs once in each invocation, so a static variable can be one
/// of its locals. There a handle or a pointer can be promoted.
static void localize(GlobalVariable &Variable) {
  convertUsersOfConstantsToInstructions(&Variable);
  SmallDenseMap<Function *, Value *> Locals;
  for (Use &U : make_early_inc_range(Variable.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User || !isEntryPoint(*User->getFunction()))
      continue;
    Value *&Local = Locals[User->getFunction()];
    if (!Local) {
      IRBuilder<> B(&User->getFunction()->getEntryBlock().front());
      Local = B.CreateAlloca(Variable.getValueType());
      if (!isa<UndefValue>(Variable.getInitializer()))
        B.CreateStore(Variable.getInitializer(), Local);
      Local = B.CreateAddrSpaceCast(Local, Variable.getType());
    }
    U.set(Local);
  }
}

static void promoteVariables(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() &&
        !is_contained({LocalSpace, GlobalSpace}, Variable.getAddressSpace()) &&
        holdsReference(Variable.getValueType()) &&
        !isConstantBuffer(Variable.getValueType()))
      localize(Variable);
  legacy::FunctionPassManager Passes(&M);
  Passes.add(createSROAPass(/*PreserveCFG=*/true));
  Passes.add(createInstSimplifyLegacyPass());
  Passes.doInitialization();
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.removeFnAttr(Attribute::OptimizeNone);
    // Each round frees the variables whose addresses were held in others.
    for (unsigned Before = 0; std::exchange(Before, F.getInstructionCount()) !=
                              F.getInstructionCount();) {
      for (BasicBlock &BB : F)
        ConstantFoldTerminator(&BB);
      EliminateUnreachableBlocks(F);
      Passes.run(F);
    }
  }
}

/// The invocations take the words of \p Variable in turn.
static void clear(MarkerBuilder &B, GlobalVariable &Variable,
                  uint64_t Invocations) {
  uint64_t Words =
      divideCeil(B.DL.getTypeAllocSize(Variable.getValueType()), 4);
  Value *First = B.loadBuiltIn(BuiltInLocalInvocationIndex, B.getInt32Ty());
  Instruction *Rest = &*B.GetInsertPoint();
  auto [Inside, Turn] = SplitBlockAndInsertSimpleForLoop(
      B.getInt32(std::max<uint64_t>(divideCeil(Words, Invocations), 1)), Rest);
  B.SetInsertPoint(Inside);
  Value *Word = B.CreateAdd(B.CreateMul(Turn, B.getInt32(Invocations)), First);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      B.CreateICmpULT(Word, B.getInt32(Words)), Inside, /*Unreachable=*/false));
  B.CreateStore(B.getInt32(0), B.CreateGEP(B.getInt32Ty(), &Variable, Word));
  B.SetInsertPoint(Rest);
}

/// A device clears work-group memory only if it has a feature of Vulkan 1.3
/// turned on, so each entry point does it.
static void clearGroupMemory(MarkerBuilder &B) {
  if (none_of(B.M, isEntryPoint))
    return;
  MapVector<Function *, SmallSetVector<GlobalVariable *, 4>> Cleared;
  for (GlobalVariable &Variable : B.M.globals()) {
    if (Variable.getAddressSpace() != LocalSpace ||
        !Variable.hasInitializer() || !Variable.getInitializer()->isNullValue())
      continue;
    Variable.setInitializer(PoisonValue::get(Variable.getValueType()));
    isel::expandConstants(B.M, &Variable, /*IncludeSelf=*/false);
    for (User *U : Variable.users())
      if (auto *I = dyn_cast<Instruction>(U))
        Cleared[I->getFunction()].insert(&Variable);
  }
  for (auto &[F, Variables] : Cleared) {
    auto [X, Y, Z] = getThreadCounts(*F).value_or(std::array{1U, 1U, 1U});
    B.SetInsertPointPastAllocas(F);
    for (GlobalVariable *Variable : Variables)
      clear(B, *Variable, uint64_t(X) * Y * Z);
    createGroupBarrier(B);
  }
}

static void refuseImports(Module &M) {
  if (none_of(M, isEntryPoint))
    return;
  for (Function &F : M)
    if (!F.isIntrinsic() && !F.hasMetadata(MarkerMetadata))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          return refuse(*Call, "calling the undefined function '" +
                                   demangle(F.getName()) + "' from a shader");
}

void SPIRV::prepareShader(MarkerBuilder &B) {
  inlineAll(B.M);
  if (isel::hasRefusals(B.M))
    return;
  promoteVariables(B.M);
  if (any_of(B.M, isKernel)) {
    lowerKernels(B);
    promoteVariables(B.M);
  }
  lowerResources(B);
  if (isel::hasRefusals(B.M))
    return;
  lowerShaderIntrinsics(B);
  lowerBuiltins(B);
  for (Function &F : B.M)
    if (isKernel(F))
      lowerPrivateAtomics(B, F);
  refuseImports(B.M);
  if (!isel::hasRefusals(B.M))
    clearGroupMemory(B);
}

void SPIRV::lowerShaders(Module &M, const TargetMachine &TM) {
  MarkerBuilder B(M);
  WordVariables Variables;
  // SelectionDAG's legalizer would add accesses that cannot be traced.
  for (Function &F : M)
    if (!F.isDeclaration())
      isel::legalizeFunction(F, isel::CommonTargetLowering::get(TM, F));
  SmallVector<Constant *, 16> Globals(make_pointer_range(M.globals()));
  isel::expandConstants(M, Globals, /*IncludeSelf=*/false);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    EliminateUnreachableBlocks(F);
    lowerToLogicalMemory(B, F, Variables);
    if (F.isDeclaration())
      continue;
    forbidContraction(B, F);
    structurize(F);
  }
}
