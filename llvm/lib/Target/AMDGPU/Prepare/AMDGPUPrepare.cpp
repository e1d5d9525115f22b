// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's first pass, for every selector. It refuses what a GPU cannot
// run, and settles what depends on the whole module.

#include "Prepare/AMDGPUPrepare.h"
#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/ISelCommon/Kernels.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct AMDGPUPrepare : ModulePass {
  static char ID;

  AMDGPUPrepare() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
  }
  bool runOnModule(Module &M) override;
};

/// What a function needs for itself, and who needs it too.
struct Needs {
  unsigned Inputs = 0;
  SmallVector<Function *, 2> Callers;
};

} // namespace

char AMDGPUPrepare::ID;
INITIALIZE_PASS(AMDGPUPrepare, "amdgpu-prepare", "Prepare IR for AMDGPU", false,
                false)

ModulePass *llvm::createAMDGPUPreparePass() { return new AMDGPUPrepare(); }

static std::string checkType(Type *Ty) {
  if (auto *Pointer = dyn_cast<PointerType>(Ty))
    if (unsigned Space = Pointer->getAddressSpace();
        Space > PrivateSpace || Space == 2)
      return "address space " + std::to_string(Space);
  for (Type *Member : Ty->subtypes())
    if (std::string What = checkType(Member); !What.empty())
      return What;
  return {};
}

static std::string checkValue(const Value *V) {
  if (const auto *Global = dyn_cast<GlobalValue>(V);
      Global && Global->isThreadLocal())
    return "thread-local storage";
  if (!V->getType()->isPointerTy())
    return checkType(V->getType());
  unsigned Space = V->getType()->getPointerAddressSpace();
  if (isa<GlobalValue>(V) && Space == PrivateSpace)
    return "a global variable in private memory";
  if (isa<AllocaInst>(V) && Space != PrivateSpace)
    return "an alloca outside address space 5";
  return checkType(V->getType());
}

static bool isOddAtomic(const Instruction &I) {
  if (!I.isAtomic() || isa<FenceInst>(I))
    return false;
  uint64_t Size = MemoryLocation::get(&I).Size.getValue();
  Align Known = isa<AtomicRMWInst>(I) ? cast<AtomicRMWInst>(I).getAlign()
                : isa<AtomicCmpXchgInst>(I)
                    ? cast<AtomicCmpXchgInst>(I).getAlign()
                    : getLoadStoreAlignment(const_cast<Instruction *>(&I));
  return Size > 8 || Known.value() < Size;
}

/// The addresses of blocks become numbers, in a function that jumps to one.
static bool hasStrayLabel(const Function &F) {
  return any_of(F, [](const BasicBlock &BB) {
    return BB.hasAddressTaken() &&
           none_of(predecessors(&BB), [](const BasicBlock *From) {
             return isa<IndirectBrInst>(From->getTerminator());
           });
  });
}

static std::string checkInstruction(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand());
    if (Asm &&
        (isa<CallBrInst>(I) || !StringRef(Asm->getAsmString()).trim().empty()))
      return "inline assembly with instructions";
  }
  if (isOddAtomic(I))
    return "an atomic access that is misaligned or wider than 64 bits";
  std::string What = checkValue(&I);
  for (const Value *Op : I.operand_values())
    if (What.empty() && !isa<Instruction>(Op))
      What = checkValue(Op);
  return What;
}

/// Empty assembly gives each output the input that is tied to it.
static void lowerEmptyAsm(CallInst &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 2> Outputs;
  SmallVector<Value *, 4> ByConstraint;
  auto Constraints =
      cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints();
  unsigned Next = 0;
  for (const InlineAsm::ConstraintInfo &Info : Constraints)
    ByConstraint.push_back(Info.hasArg() ? Call.getArgOperand(Next++)
                                         : nullptr);
  for (const InlineAsm::ConstraintInfo &Info : Constraints)
    if (Info.Type == InlineAsm::isOutput && !Info.isIndirect)
      Outputs.push_back(
          Info.hasMatchingInput() ? ByConstraint[Info.MatchingInput] : nullptr);
  if (Call.mayWriteToMemory())
    B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                  SyncScope::SingleThread);
  Type *Ty = Call.getType();
  if (!Ty->isVoidTy())
    Call.replaceAllUsesWith(buildLeaves(B, Ty, [&](ArrayRef<unsigned> Path) {
      Type *Wanted = ExtractValueInst::getIndexedType(Ty, Path);
      Value *Tied = Outputs[Path.empty() ? 0 : Path[0]];
      if (!Tied || Tied->getType() == Wanted)
        return Tied ? Tied : Constant::getNullValue(Wanted);
      return fromWords(B, toWords(B, Tied), Wanted);
    }));
  Call.eraseFromParent();
}

/// A byval argument travels as the address of the caller's copy.
static void copyByVal(CallInst &Call, const TargetMachine &TM) {
  const DataLayout &DL = Call.getDataLayout();
  IRBuilder<> B(&Call);
  for (Use &Arg : Call.args()) {
    unsigned Index = Call.getArgOperandNo(&Arg);
    Type *Ty = Call.getParamByValType(Index);
    if (!Ty)
      continue;
    Align Known = Call.getParamAlign(Index).value_or(DL.getABITypeAlign(Ty));
    auto *Copy = new AllocaInst(Ty, PrivateSpace, nullptr, Known, "",
                                Call.getFunction()->front().begin());
    auto *Move = cast<MemCpyInst>(B.CreateMemCpy(
        Copy, Known, Arg, Known, B.getInt32(DL.getTypeAllocSize(Ty))));
    expandMemCpyAsLoop(Move, TM.getTargetTransformInfo(*Call.getFunction()));
    Move->eraseFromParent();
    B.SetInsertPoint(&Call);
    Arg.set(B.CreateAddrSpaceCast(Copy, Arg->getType()));
    Call.removeParamAttr(Index, Attribute::ByVal);
  }
}

static void lowerCall(CallInst &Call, const TargetMachine &TM) {
  if (Call.isInlineAsm())
    return lowerEmptyAsm(Call);
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_global_atomic_fadd ||
      Call.getIntrinsicID() == Intrinsic::amdgcn_flat_atomic_fadd) {
    Call.replaceAllUsesWith(IRBuilder<>(&Call).CreateAtomicRMW(
        AtomicRMWInst::FAdd, Call.getArgOperand(0), Call.getArgOperand(1), {},
        AtomicOrdering::Monotonic));
    Call.eraseFromParent();
    return;
  }
  Call.setTailCall(false);
  copyByVal(Call, TM);
}

static void prepare(Function &F, StringRef ChipName, const TargetMachine &TM) {
  if (StringRef Own = AMDGPUSubtarget::get(TM, F).getCPU();
      F.hasFnAttribute("target-cpu") && Own != ChipName)
    return isel::refuse(F,
                        "code for " + Own + " in a module for " + ChipName +
                            " is not supported",
                        {});
  if (hasStrayLabel(F))
    return isel::refuse(
        F,
        "the address of a label that no computed jump reaches is not supported",
        {});
  SmallVector<CallInst *, 32> Calls;
  for (Instruction &I : instructions(F)) {
    if (std::string What = checkInstruction(I); !What.empty())
      return isel::refuse(F, What + " is not supported", I.getDebugLoc());
    if (auto *Call = dyn_cast<CallInst>(&I))
      Calls.push_back(Call);
  }
  // Lowering may split the entry block.
  hoistFixedAllocas(F);
  for (CallInst *Call : Calls)
    lowerCall(*Call, TM);
  isel::dropStackProtector(F);
}

/// The device library holds code for every chip, behind tests of constants.
/// Only what this one can reach has to compile.
static void foldLibraryControls(Module &M) {
  SetVector<Function *> Touched;
  for (GlobalVariable &Control : M.globals()) {
    if (!Control.getName().starts_with("__oclc_") || !Control.isConstant() ||
        !Control.hasDefinitiveInitializer())
      continue;
    for (const WeakVH &User : SmallVector<WeakVH>(Control.users())) {
      auto *Load = dyn_cast_or_null<LoadInst>(User);
      if (!Load || Load->getType() != Control.getValueType())
        continue;
      Touched.insert(Load->getFunction());
      replaceAndRecursivelySimplify(Load, Control.getInitializer());
    }
  }
  for (Function *F : Touched)
    removeUnreachableBlocks(*F);
  for (bool Again = !Touched.empty(); std::exchange(Again, false);) {
    for (Function &F : make_early_inc_range(M)) {
      if (F.hasLocalLinkage() && F.use_empty()) {
        F.eraseFromParent();
        Again = true;
      }
    }
  }
}

static void checkModule(Module &M) {
  auto *Version = mdconst::extract_or_null<ConstantInt>(
      M.getModuleFlag("amdhsa_code_object_version"));
  if (Version && !Version->equalsInt(500))
    M.getContext().emitError("code object version " +
                             Twine(Version->getZExtValue() / 100) +
                             " is not supported; use version 5");
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"})
    if (const GlobalVariable *List = M.getNamedGlobal(Name);
        List && List->getValueType()->getArrayNumElements())
      M.getContext().emitError(
          "global constructors and destructors are not supported");
}

/// Notes the inputs of each function, with those of all that it may call.
static void noteInputs(Module &M) {
  constexpr unsigned Unknown = PassedInputs | 1 << SharedVariables;
  MapVector<Function *, Needs> All;
  for (Function &F : M) {
    unsigned Own = F.isDeclaration() || F.isInterposable() ? Unknown : 0;
    for (Instruction &I : instructions(F)) {
      for (const Value *Op : I.operand_values())
        if (isa<Constant>(Op) && !isKernel(F) &&
            Op->getType()->isPtrOrPtrVectorTy() &&
            Op->getType()->getPointerAddressSpace() == LocalSpace)
          Own |= 1 << SharedVariables;
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
      if (!Callee)
        Own |= Unknown;
      else if (!Callee->isIntrinsic())
        All[Callee].Callers.push_back(&F);
      else if (std::optional<Input> Read = findInput(Callee->getIntrinsicID()))
        Own |= 1 << (*Read >= ItemX && *Read <= ItemZ && !isKernel(F) ? Items
                                                                      : *Read);
    }
    All[&F].Inputs = Own;
  }
  auto Pending = to_vector(make_first_range(All));
  while (!Pending.empty()) {
    const Needs &Callee = All[Pending.pop_back_val()];
    for (Function *Caller : Callee.Callers) {
      unsigned &Inputs = All[Caller].Inputs;
      if (Callee.Inputs & Unknown & ~Inputs)
        Pending.push_back(Caller);
      Inputs |= Callee.Inputs & Unknown;
    }
  }
  for (auto &[F, Own] : All)
    if (!F->isDeclaration())
      setNote(*F, Note::Inputs, Own.Inputs);
}

/// A work-group's waves share four SIMDs, and those on one its registers.
static unsigned getVectorLimit(const Function &Kernel, bool IsCDNA2) {
  unsigned Sharing = divideCeil(getMaxGroupSize(Kernel), 4 * WaveSize);
  return std::clamp((IsCDNA2 ? 512 : 256) / bit_ceil(Sharing), 64U, 256U);
}

static void noteVectorLimits(Module &M, bool IsCDNA2) {
  std::optional<unsigned> Least;
  for (Function &F : M) {
    if (!isKernel(F) || F.isDeclaration())
      continue;
    unsigned Limit = getVectorLimit(F, IsCDNA2);
    setNote(F, Note::VectorLimit, Limit);
    Least = std::min(Limit, Least.value_or(Limit));
  }
  for (Function &F : M)
    if (Least && !isKernel(F) && !F.isDeclaration())
      setNote(F, Note::VectorLimit, *Least);
}

bool AMDGPUPrepare::runOnModule(Module &M) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  const MCSubtargetInfo &Chip = AMDGPUSubtarget::getChip(TM, M);
  checkModule(M);
  foldLibraryControls(M);
  for (Function &F : M)
    if (isKernel(F) && !F.isDeclaration() &&
        any_of(F.users(), IsaPred<CallInst>))
      isel::separateKernel(F, CallingConv::C);
  for (Function &F : M)
    if (!F.isDeclaration())
      prepare(F, Chip.getCPU(), TM);
  SmallVector<Constant *, 8> Locals;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Locals.push_back(&Variable);
  isel::expandConstants(M, Locals, /*IncludeSelf=*/false);
  noteInputs(M);
  noteVectorLimits(M, Chip.hasFeature(FeatureCDNA2));
  layOutLocalMemory(M);
  for (Function &F : make_early_inc_range(M)) {
    for (Argument &Arg : F.args())
      Arg.removeAttr(Attribute::ByVal);
    if (isKernel(F) && !F.isDeclaration() && !F.hasMetadata(KernelDescription))
      lowerKernel(F);
  }
  return true;
}
