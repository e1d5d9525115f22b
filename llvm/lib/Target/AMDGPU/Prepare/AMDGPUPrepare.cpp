// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's first pass, for every selector. It refuses what a GPU cannot
// run, and settles what depends on the whole module.

#include "Prepare/AMDGPUPrepare.h"
#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/CodeGen/ISelCommon/Kernels.h"
#include "llvm/CodeGen/ISelCommon/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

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

} // namespace

char AMDGPUPrepare::ID;
INITIALIZE_PASS(AMDGPUPrepare, "amdgpu-prepare", "Prepare IR for AMDGPU", false,
                false)

ModulePass *llvm::createAMDGPUPreparePass() { return new AMDGPUPrepare(); }

/// Marks a function for lowerBufferPointers.
constexpr StringLiteral UsesBuffers = "amdgpu-uses-buffers";

static std::string checkType(Type *Ty) {
  if (auto *Pointer = dyn_cast<PointerType>(Ty))
    if (unsigned Space = Pointer->getAddressSpace(); Space > PrivateSpace)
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
  // Only an instruction may take a buffer's pointer apart.
  if (isa<ConstantExpr, ConstantAggregate>(V))
    for (const Value *Op : cast<Constant>(V)->operand_values())
      for (std::string What : {checkValue(Op), checkType(Op->getType())})
        if (!What.empty())
          return What;
  if (!V->getType()->isPointerTy())
    return checkType(V->getType());
  unsigned Space = V->getType()->getPointerAddressSpace();
  if (isa<GlobalValue>(V) && Space == PrivateSpace)
    return "a global variable in private memory";
  if (isa<GlobalValue>(V) && (Space == RegionSpace || Space == BufferSpace))
    return "a global variable in address space " + std::to_string(Space);
  if (isa<AllocaInst>(V) && Space != PrivateSpace && Space != FlatSpace)
    return "an alloca outside address spaces 0 and 5";
  return Space == BufferSpace && !isa<ConstantExpr>(V)
             ? ""
             : checkType(V->getType());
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

static bool isIn(const Value *V, unsigned Space) {
  return V->getType()->isPtrOrPtrVectorTy() &&
         V->getType()->getPointerAddressSpace() == Space;
}

/// Upstream passes inreg arguments in scalar registers. We do not, which only
/// a function that no other module sees can afford.
static std::string checkParameters(AttributeList Attributes,
                                   const FunctionType &Ty,
                                   const Function *Callee) {
  for (auto [Index, Parameter] : enumerate(Ty.params())) {
    AttributeSet Own = Attributes.getParamAttrs(Index);
    if (Own.hasAttribute(Attribute::InReg) &&
        !(Callee && (isEntry(*Callee) || (Callee->hasLocalLinkage() &&
                                          !Callee->hasAddressTaken()))))
      return "an inreg argument of a function that other modules may share";
    if (Own.hasAttribute(Attribute::ByVal) &&
        !is_contained({PrivateSpace, FlatSpace},
                      Parameter->getPointerAddressSpace()))
      return "a byval argument outside address spaces 0 and 5";
  }
  return {};
}

static std::string checkCall(const CallBase &Call, const Chip &C) {
  if (Call.isInlineAsm())
    return checkInlineAsm(Call, C);
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  if (Callee && isShader(*Callee))
    return "a call to a shader";
  if (isa<IntrinsicInst>(Call) && !callsTrapFunction(Call))
    return {};
  return isShader(*Call.getFunction())
             ? "a call in a shader"
             : checkParameters(Call.getAttributes(), *Call.getFunctionType(),
                               Callee);
}

static bool accessesGDS(const Instruction &I) {
  if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return isIn(I.getOperand(isa<StoreInst>(I)), RegionSpace);
  return isa<AnyMemIntrinsic>(I) && (isIn(I.getOperand(0), RegionSpace) ||
                                     isIn(I.getOperand(1), RegionSpace));
}

static std::string checkInstruction(const Instruction &I, const Chip &C) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (std::string What = checkCall(*Call, C); !What.empty())
      return What;
  if (accessesGDS(I))
    return "an access to address space 2";
  if (isOddAtomic(I))
    return "an atomic access that is misaligned or wider than 64 bits";
  std::string What = checkValue(&I);
  for (const Value *Op : I.operand_values())
    if (What.empty() && !isa<Instruction>(Op))
      What = checkValue(Op);
  return What;
}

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

/// A setting that the object states once, and that \p F needs otherwise.
static StringRef findClash(const Function &F, const MCSubtargetInfo &Own,
                           const MCSubtargetInfo &Common) {
  static constexpr std::pair<unsigned, StringLiteral> Stated[] = {
      {FeatureXnackOn, "+xnack"},
      {FeatureXnackOff, "-xnack"},
      {FeatureECCOn, "+sramecc"},
      {FeatureECCOff, "-sramecc"},
      {FeatureCUMode, "+cumode"}};
  for (auto [Feature, Name] : Stated)
    if (Own.hasFeature(Feature) && !Common.hasFeature(Feature))
      return Name;
  return isEntry(F) && F.hasFnAttribute("target-features") &&
                 Common.hasFeature(FeatureCUMode) &&
                 !Own.hasFeature(FeatureCUMode)
             ? "-cumode"
             : "";
}

/// What keeps the function from this module, if anything.
static std::string checkFunction(Function &F, const MCSubtargetInfo &Common,
                                 const TargetMachine &TM) {
  const AMDGPUSubtarget &ST = AMDGPUSubtarget::get(TM, F);
  const Chip &Own = ST.getChip(), &C = getChip(Common);
  if (F.hasFnAttribute("target-cpu") && Own.Name != C.Name)
    return ("code for " + Own.Name + " in a module for " + C.Name).str();
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  if (Own.WaveSize != C.WaveSize && Features.contains("+wavefrontsize"))
    return "code for waves of " + utostr(Own.WaveSize) +
           " in a module for waves of " + utostr(C.WaveSize);
  if (StringRef Name = findClash(F, ST, Common); !Name.empty())
    return ("code for '" + Name + "' in a module that is not for it").str();
  // A function that names no chip or size of wave takes the module's.
  if (&Own != &C) {
    F.addFnAttr("target-cpu", C.Name);
    F.addFnAttr("target-features", (Features + (Features.empty() ? "" : ",") +
                                    "+wavefrontsize" + Twine(C.WaveSize))
                                       .str());
  }
  Triple::OSType OS = TM.getTargetTriple().getOS();
  if (OS != Triple::AMDHSA && isKernel(F))
    return ("a kernel for " + Triple::getOSTypeName(OS)).str();
  if (OS == Triple::AMDHSA && isShader(F))
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "HSA cannot launch a shader; use amdpal or mesa3d",
        F.getSubprogram(), DS_Warning));
  return checkParameters(F.getAttributes(), *F.getFunctionType(), &F);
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

static void prepare(Function &F, const MCSubtargetInfo &Common,
                    const TargetMachine &TM) {
  const Chip &C = getChip(Common);
  if (std::string What = checkFunction(F, Common, TM); !What.empty())
    return isel::refuse(F, What + " is not supported", {});
  if (any_of(F.args(),
             [](const Argument &Arg) { return isIn(&Arg, BufferSpace); }))
    F.addFnAttr(UsesBuffers);
  if (hasStrayLabel(F))
    return isel::refuse(
        F,
        "the address of a label that no computed jump reaches is not supported",
        {});
  SmallVector<CallInst *, 32> Calls;
  SmallVector<AllocaInst *, 0> FlatAllocas;
  SmallVector<LoadInst *, 8> ConstantLoads;
  for (Instruction &I : instructions(F)) {
    if (std::string What = checkInstruction(I, C); !What.empty())
      return isel::refuse(F, What + " is not supported", I.getDebugLoc());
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
  if (!Touched.empty())
    eraseUnusedFunctions(M);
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

/// Upstream's pass would abort on some calls, so those are dealt with first.
static void expandVariadics(Module &M) {
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      Value *Callee = Call ? Call->getCalledOperand() : nullptr;
      auto *Known = dyn_cast_or_null<Function>(Callee);
      if (!Call || isa<IntrinsicInst>(I) ||
          !(Call->getFunctionType()->isVarArg() ||
            (Known && Known->isVarArg())))
        continue;
      if (Call->isMustTailCall() || Call->getCallingConv() != CallingConv::C) {
        isel::refuse(
            F, "this kind of call with variable arguments is not supported",
            DebugLoc(I.getDebugLoc()));
        break;
      }
      // It rewrites a call once for each use of the callee.
      for (Use &Arg : Call->args())
        if (Arg == Callee)
          Arg.set(new FreezeInst(Callee, "", I.getIterator()));
    }
  }
  ModuleAnalysisManager Unused;
  ExpandVariadicsPass(ExpandVariadicsMode::Lowering).run(M, Unused);
}

bool AMDGPUPrepare::runOnModule(Module &M) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  const MCSubtargetInfo &STI = AMDGPUSubtarget::get(TM, M);
  checkModule(M);
  expandVariadics(M);
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    // An LDS variable has no symbol.
    if (isIn(&Alias, LocalSpace)) {
      Alias.replaceAllUsesWith(Alias.getAliasee());
      Alias.eraseFromParent();
    }
  }
  internalizeFunctions(M);
  foldLibraryControls(M);
  for (Function &F : M)
    if (isKernel(F) && !F.isDeclaration() &&
        any_of(F.users(), IsaPred<CallInst>))
      isel::separateKernel(F, CallingConv::C);
  for (Function &F : M)
    if (!F.isDeclaration())
      prepare(F, STI, TM);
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
  return true;
}
