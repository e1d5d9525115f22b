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
#include "llvm/CodeGen/ISelCommon/IR/Parting.h"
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

using ValueSet = SmallPtrSet<const Value *, 8>;

struct Divergence : TargetTransformInfoImplCRTPBase<Divergence> {
  Divergence(const DataLayout &DL, const ValueSet &Missed)
      : TargetTransformInfoImplCRTPBase(DL), Missed(Missed) {}

  static bool hasBranchDivergence(const Function *) { return true; }
  bool isSourceOfDivergence(const Value *V) const {
    if (Missed.contains(V))
      return true;
    if (const auto *Call = dyn_cast<CallInst>(V))
      return !isUniformCall(*Call);
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return !Load->isSimple() ||
             !getVariableMetadata(
                 getUnderlyingObject(Load->getPointerOperand(), 0),
                 BindingMetadata);
    return isa<Argument, AtomicRMWInst, AtomicCmpXchgInst>(V);
  }

  const ValueSet &Missed;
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

static bool isReducible(const Cycle *Loop) {
  return Loop->isReducible() && all_of(Loop->children(), isReducible);
}

/// Adds to \p Missed the values that upstream's analysis wrongly takes for
/// uniform. Returns whether there were any.
static bool findMissed(Function &F, UniformityInfo &Values,
                       const CycleInfo &Loops, ValueSet &Missed) {
  isel::Parting Paths(F, Loops, [&](const BasicBlock &Block) {
    return Values.hasDivergentTerminator(Block);
  });
  size_t Before = Missed.size();
  for (Instruction &I : instructions(F)) {
    if (isa<PHINode>(I) && Values.isUniform(&I) &&
        Paths.Joins.contains(I.getParent()))
      Missed.insert(&I);
    for (User *Later : I.users())
      if (Values.isUniform(Later) &&
          Paths.separates(*I.getParent(),
                          *cast<Instruction>(Later)->getParent()))
        Missed.insert(Later);
  }
  return Missed.size() != Before;
}

DenseSet<const Instruction *> SPIRV::findUniformChoices(Function &F) {
  SmallVector<std::pair<Instruction *, const Instruction *>, 8> Accesses;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      if (const auto *Choice = findChoice(I.getOperand(isa<StoreInst>(I))))
        Accesses.emplace_back(&I, Choice);
  if (Accesses.empty())
    return {};

  ValueSet Missed;
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  Analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function &Shader) {
      return TargetTransformInfo(Divergence(Shader.getDataLayout(), Missed));
    });
  });
  bool CanFollow = all_of(
      Analyses.getResult<CycleAnalysis>(F).toplevel_cycles(), isReducible);
  while (CanFollow &&
         findMissed(F, Analyses.getResult<UniformityInfoAnalysis>(F),
                    Analyses.getResult<CycleAnalysis>(F), Missed))
    Analyses.clear();

  DenseSet<const Instruction *> Uniform;
  for (auto [Access, Choice] : Accesses) {
    // Invocations may leave a loop on different trips.
    const Cycle *Loop =
        Analyses.getResult<CycleAnalysis>(F).getCycle(Choice->getParent());
    if ((!Loop || Loop->contains(Access->getParent())) &&
        (CanFollow
             ? Analyses.getResult<UniformityInfoAnalysis>(F).isUniform(Choice)
             : cast<GetElementPtrInst>(Choice)->hasAllConstantIndices()))
      Uniform.insert(Access);
  }
  return Uniform;
}
