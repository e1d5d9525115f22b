// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The target's first pass. It settles which chip the module is for, and drops
// the code that this chip cannot reach, so that none of it is refused.

#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "MCTargetDesc/AMDGPUCodeObject.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/ExpandVariadics.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::AMDGPU;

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
static std::string adopt(Function &F, const MCSubtargetInfo &Common,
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
  if (TM.getTargetTriple().getOS() == Triple::AMDHSA && isShader(F))
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "HSA cannot launch a shader; use amdpal or mesa3d",
        F.getSubprogram(), DS_Warning));
  return {};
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

void AMDGPU::settleModule(Module &M, const TargetMachine &TM) {
  const MCSubtargetInfo &STI = AMDGPUSubtarget::get(TM, M);
  const Chip &C = getChip(STI);
  if (TM.getTargetTriple().getOS() == Triple::AMDHSA) {
    if (std::string Fault = checkVersion(getVersion(M, C), C); !Fault.empty())
      isel::diagnose(M, Fault);
    lowerPrintfs(M, C);
    addConstructorKernels(M);
  } else if (M.getNamedGlobal("llvm.global_ctors") ||
             M.getNamedGlobal("llvm.global_dtors")) {
    isel::diagnose(M, "only HSA runs global constructors and destructors");
  }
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
    if (!F.isDeclaration())
      if (std::string What = adopt(F, STI, TM); !What.empty())
        isel::refuse(F, What + " is not supported", {});
}
