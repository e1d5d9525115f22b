// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Costs, and the values on which lanes disagree.

#include "AMDGPU.h"
#include "AMDGPUConventions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/ISelCommon/Select/CommonTTIImpl.h"

using namespace llvm;
using namespace AMDGPU;

namespace {

struct AMDGPUTTIImpl : isel::CommonTTIImpl<AMDGPUTTIImpl, 64> {
  using CommonTTIImpl::CommonTTIImpl;

  static bool hasBranchDivergence(const Function *) { return true; }
  static unsigned getFlatAddressSpace() { return FlatSpace; }
  static bool isSourceOfDivergence(const Value *V);
  static bool isAlwaysUniform(const Value *V);

  /// Upstream takes this to mean that every pointer survives the cast.
  static bool isValidAddrSpaceCast(unsigned From, unsigned To) {
    return To == FlatSpace || (!isSegment(From) && !isSegment(To));
  }
  static bool addrspacesMayAlias(unsigned A, unsigned B) {
    return A == B || A == FlatSpace || isValidAddrSpaceCast(A, B);
  }

  // With no library to call, upstream makes loops of the copies and fills that
  // the legalizer would not unroll.
  static uint64_t getMaxMemIntrinsicInlineSizeThreshold() { return 32; }
  static Type *getMemcpyLoopLoweringType(LLVMContext &Context, Value *,
                                         unsigned, unsigned, unsigned FromAlign,
                                         unsigned ToAlign,
                                         std::optional<uint32_t>) {
    return Type::getIntNTy(Context, 8 * std::min({FromAlign, ToAlign, 4U}));
  }

  // A call costs a stack frame for each lane, and keeps its pointer arguments
  // in private memory.
  static unsigned getInliningThresholdMultiplier() { return 8; }
  static bool areInlineCompatible(const Function *, const Function *) {
    return true;
  }
  static void
  getUnrollingPreferences(Loop *L, ScalarEvolution &,
                          TargetTransformInfo::UnrollingPreferences &Wishes,
                          OptimizationRemarkEmitter *);
  static bool shouldBuildLookupTables() { return false; }
  static bool shouldBuildRelLookupTables() { return false; }
  static bool canHaveNonUndefGlobalInitializerInAddressSpace(unsigned Space) {
    return !isSegment(Space);
  }
  static TargetTransformInfo::PopcntSupportKind getPopcntSupport(unsigned) {
    return TargetTransformInfo::PSK_FastHardware;
  }
};

} // namespace

// An array moves from private memory to registers only if every index of it is
// a constant, which is worth much code.
void AMDGPUTTIImpl::getUnrollingPreferences(
    Loop *L, ScalarEvolution &,
    TargetTransformInfo::UnrollingPreferences &Wishes,
    OptimizationRemarkEmitter *) {
  constexpr unsigned MostBytes = 4 * 192, Threshold = 2000;
  auto IndexesArray = [&](const Instruction &I) {
    const auto *Array =
        isa<GetElementPtrInst>(I) && !L->hasLoopInvariantOperands(&I)
            ? dyn_cast<AllocaInst>(getUnderlyingObject(&I))
            : nullptr;
    return Array && Array->isStaticAlloca() &&
           *Array->getAllocationSize(I.getDataLayout()) <= MostBytes;
  };
  if (!L->getHeader()->getParent()->hasOptSize() &&
      any_of(L->blocks(), [&](const BasicBlock *Block) {
        return any_of(*Block, IndexesArray);
      }))
    Wishes.Threshold = Threshold;
}

bool AMDGPUTTIImpl::isSourceOfDivergence(const Value *V) {
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return is_contained({PrivateSpace, FlatSpace},
                        Load->getPointerAddressSpace());
  if (const auto *Arg = dyn_cast<Argument>(V))
    return !isKernel(*Arg->getParent()) &&
           !(isShader(*Arg->getParent()) && Arg->hasInRegAttr());
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(V);
      Intrinsic && !findIntrinsicOpcode(Intrinsic->getIntrinsicID()))
    return Intrinsic->getCalledFunction()->isTargetIntrinsic();
  if (const auto *Call = dyn_cast<CallBase>(V))
    return has(getDesc(getPerformedOpcode(*Call)), Divergent);
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(V);
}

bool AMDGPUTTIImpl::isAlwaysUniform(const Value *V) {
  const auto *Call = dyn_cast<CallBase>(V);
  return Call && !Call->getType()->isIntegerTy(1) &&
         !hasVectorResults(getPerformedOpcode(*Call));
}

TargetTransformInfo AMDGPU::createCosts(const TargetMachine &TM,
                                        const Function &F) {
  return TargetTransformInfo(AMDGPUTTIImpl(TM, F));
}
