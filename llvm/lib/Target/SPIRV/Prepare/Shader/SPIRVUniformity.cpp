// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Vulkan must be told when the invocations of a work-group may reach different
// buffers of an array. The source's word is not enough: the optimizer makes one
// access of several, with a choice of index.

#include "Prepare/Shader/SPIRVShader.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace llvm::SPIRV;

static const MDNode *getVariableMetadata(const Value *V, StringRef Kind) {
  const auto *Variable = dyn_cast<GlobalVariable>(V);
  return Variable ? Variable->getMetadata(Kind) : nullptr;
}

static uint64_t getFirstField(const MDNode *Node) {
  return mdconst::extract<ConstantInt>(Node->getOperand(0))->getZExtValue();
}

/// Whether equal arguments give each invocation the same result.
static bool isUniformCall(const CallInst &Call) {
  const MDNode *Form = Call.getCalledFunction()->getMetadata(MarkerMetadata);
  if (!Form || Call.arg_empty())
    return false;
  if (const MDNode *BuiltIn =
          getVariableMetadata(Call.getArgOperand(0), BuiltInMetadata))
    return is_contained({BuiltInWorkgroupId, BuiltInNumWorkgroups},
                        getFirstField(BuiltIn));
  return getFirstField(Form) == OpExtInst;
}

namespace {

struct Divergence : TargetTransformInfoImplCRTPBase<Divergence> {
  explicit Divergence(const DataLayout &DL)
      : TargetTransformInfoImplCRTPBase(DL) {}

  static bool hasBranchDivergence(const Function *) { return true; }
  static bool isSourceOfDivergence(const Value *V) {
    if (const auto *Call = dyn_cast<CallInst>(V))
      return !isUniformCall(*Call);
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return !Load->isSimple() ||
             !getVariableMetadata(
                 getUnderlyingObject(Load->getPointerOperand(), 0),
                 BindingMetadata);
    return isa<Argument, AtomicRMWInst, AtomicCmpXchgInst>(V);
  }
};

} // namespace

bool SPIRV::choosesBuffer(const GEPOperator &GEP) {
  const auto *Buffers = dyn_cast<GlobalVariable>(GEP.getPointerOperand());
  return Buffers && Buffers->hasMetadata(BindingMetadata) &&
         GEP.getSourceElementType() == Buffers->getValueType() &&
         GEP.getNumIndices() == 2;
}

/// The choice of buffer from which \p Pointer comes, if there is just one.
static const GetElementPtrInst *findChoice(const Value *Pointer) {
  while (isa<GetElementPtrInst, AddrSpaceCastInst>(Pointer)) {
    if (const auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
        GEP && choosesBuffer(*cast<GEPOperator>(GEP)))
      return GEP;
    Pointer = cast<Instruction>(Pointer)->getOperand(0);
  }
  return nullptr;
}

DenseSet<const Instruction *> SPIRV::findUniformChoices(Function &F) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([] {
    return TargetIRAnalysis([](const Function &Shader) {
      return TargetTransformInfo(Divergence(Shader.getDataLayout()));
    });
  });
  DenseSet<const Instruction *> Uniform;
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      continue;
    const auto *Choice = findChoice(I.getOperand(isa<StoreInst>(I)));
    if (!Choice ||
        Analyses.getResult<UniformityInfoAnalysis>(F).isDivergent(Choice))
      continue;
    // Invocations may leave a loop on different trips.
    const Cycle *Loop =
        Analyses.getResult<CycleAnalysis>(F).getCycle(Choice->getParent());
    if (!Loop || Loop->contains(I.getParent()))
      Uniform.insert(&I);
  }
  return Uniform;
}
