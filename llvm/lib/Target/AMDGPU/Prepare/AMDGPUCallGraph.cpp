// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What follows from who may call whom: the linkage of functions, the inputs
// that each needs, and the registers that it may use. A kernel's descriptor has
// to cover callees that are compiled apart from it.

#include "Prepare/AMDGPUPrepare.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ISelCommon/IR/Refusals.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace AMDGPU;

static cl::opt<bool> InternalizeSymbols(
    "amdgpu-internalize-symbols", cl::Hidden,
    cl::desc("The module is the whole program: export only its kernels"));

namespace {

/// What a function needs for itself, and who needs it too.
struct Needs {
  unsigned Inputs = 0;
  SmallVector<Function *, 2> Callers;
};

} // namespace

/// What code elsewhere may need.
constexpr unsigned UnknownInputs =
    PassedInputs | 1 << SharedVariables | ~0U << FirstHiddenArgument;

static bool isCallable(const Function &F) {
  return !F.isDeclaration() && !isEntry(F);
}

static void internalize(Function &F) {
  F.setComdat(nullptr);
  F.setLinkage(GlobalValue::InternalLinkage);
}

void AMDGPU::eraseUnusedFunctions(Module &M) {
  for (bool Again = true; std::exchange(Again, false);) {
    for (Function &F : make_early_inc_range(M)) {
      if (F.hasLocalLinkage() && F.use_empty()) {
        F.eraseFromParent();
        Again = true;
      }
    }
  }
}

// Another module's copy of an inline function may need other registers and
// inputs than ours, so callers keep to ours.
void AMDGPU::internalizeFunctions(Module &M) {
  for (Function &F : M)
    if (isCallable(F) &&
        (InternalizeSymbols ||
         (F.hasLinkOnceODRLinkage() && !F.use_empty() && !F.hasAddressTaken())))
      internalize(F);
  if (InternalizeSymbols)
    eraseUnusedFunctions(M);
}

bool AMDGPU::callsTrapFunction(const CallBase &Call) {
  return is_contained(
             {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap},
             Call.getIntrinsicID()) &&
         Call.hasFnAttr("trap-func-name");
}

static unsigned findInputs(const CallBase &Call, const Function &Intrinsic,
                           unsigned Version) {
  std::optional<Input> Read = findInput(Intrinsic.getIntrinsicID());
  if (!Read)
    return 0;
  if (*Read == ImplicitPointer)
    return 1 << ImplicitPointer | findHiddenArguments(Call, Version);
  bool IsPacked =
      *Read >= ItemX && *Read <= ItemZ && !isKernel(*Call.getFunction());
  return 1 << (IsPacked ? Items : *Read);
}

static void findNeeds(Function &F, MapVector<Function *, Needs> &All,
                      unsigned Version) {
  unsigned Own = F.isDeclaration() || (F.isWeakForLinker() && !isEntry(F))
                     ? UnknownInputs
                     : 0;
  for (Instruction &I : instructions(F)) {
    for (const Value *Op : I.operand_values())
      if (isa<Constant>(Op) && !isEntry(F) &&
          Op->getType()->isPtrOrPtrVectorTy() &&
          Op->getType()->getPointerAddressSpace() == LocalSpace)
        Own |= 1 << SharedVariables | isa<GlobalValue>(Op) << NamedVariables;
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || isMarker(Call->getCalledOperand()))
      continue;
    auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
    if (!Callee || callsTrapFunction(*Call))
      Own |= UnknownInputs;
    else if (Callee->isIntrinsic())
      Own |= findInputs(*Call, *Callee, Version);
    else
      All[Callee].Callers.push_back(&F);
  }
  All[&F].Inputs = Own;
}

/// Only this module's kernels have room for its LDS variables, so no other
/// module may link to a function that uses one.
static void confineToModule(Function &F) {
  if (F.hasLocalLinkage())
    return;
  if (F.isInterposable() || none_of(*F.getParent(), isEntry))
    return isel::refuse(F,
                        "an LDS variable in a function that is weak, or whose "
                        "module has no kernel, is not supported",
                        {});
  internalize(F);
}

void AMDGPU::noteInputs(Module &M, unsigned Version) {
  constexpr unsigned Inherited = UnknownInputs | 1 << NamedVariables;
  MapVector<Function *, Needs> All;
  for (Function &F : M)
    findNeeds(F, All, Version);
  auto Pending = to_vector(make_first_range(All));
  while (!Pending.empty()) {
    const Needs &Callee = All[Pending.pop_back_val()];
    for (Function *Caller : Callee.Callers) {
      unsigned &Inputs = All[Caller].Inputs;
      if (Callee.Inputs & Inherited & ~Inputs)
        Pending.push_back(Caller);
      Inputs |= Callee.Inputs & Inherited;
    }
  }
  for (auto &[F, Own] : All) {
    if (F->isDeclaration())
      continue;
    setNote(*F, Note::Inputs, Own.Inputs);
    if (!isEntry(*F) && Own.Inputs >> NamedVariables & 1)
      confineToModule(*F);
  }
}

/// The first number of an attribute, or 0.
static unsigned getRequest(const Function &F, StringRef Name) {
  unsigned Number = 0;
  to_integer(F.getFnAttribute(Name).getValueAsString().split(',').first.trim(),
             Number);
  return Number;
}

static bool makesCalls(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call &&
           (isa<IntrinsicInst>(I) ? callsTrapFunction(*Call)
                                  : !isMarker(Call->getCalledOperand()));
  });
}

/// A work-group's waves share its SIMDs, and those on one its registers. From
/// CDNA2 on, accumulators count too.
static unsigned getVectorLimit(const Function &Entry,
                               const MCSubtargetInfo &STI) {
  constexpr unsigned Fewest = 24;
  const Chip &C = getChip(STI);
  unsigned Units = C.Gen != GFX9 && STI.hasFeature(FeatureCUMode) ? 2 : 4;
  unsigned Sharing = divideCeil(getMaxGroupSize(Entry), Units * 64);
  unsigned Limit = std::clamp(C.VectorFile / bit_ceil(Sharing), PortableVectors,
                              C.SinceCDNA2 ? 512U : 256U);
  unsigned Asked = Limit;
  if (unsigned Count = getRequest(Entry, "amdgpu-num-vgpr"))
    Asked = Count;
  if (unsigned Waves = getRequest(Entry, "amdgpu-waves-per-eu")) {
    // A SIMD allots its registers in 64 blocks.
    unsigned File = C.VectorFile * 64 / C.WaveSize;
    Asked = std::min<unsigned>(Asked, alignDown(File / Waves, File / 64));
  }
  if (Asked >= Limit)
    return Limit;
  return std::max(Asked, makesCalls(Entry) ? PortableVectors : Fewest);
}

static void noteScalarLimit(Function &Entry, const Chip &C) {
  constexpr unsigned Fewest = 48, FileOnGFX9 = 800, Granule = 16;
  unsigned Asked = getRequest(Entry, "amdgpu-num-sgpr");
  if (unsigned Waves = getRequest(Entry, "amdgpu-waves-per-eu");
      Waves && C.Gen == GFX9)
    Asked = std::min<unsigned>(Asked ? Asked : FileOnGFX9,
                               alignDown(FileOnGFX9 / Waves, Granule));
  if (Asked)
    setNote(Entry, Note::ScalarLimit,
            std::max(Asked, Fewest) - C.getHiddenScalars());
}

/// The functions that another module's kernel may reach.
static SetVector<const Function *> findShared(const Module &M) {
  SetVector<const Function *> Shared;
  for (const Function &F : M)
    if (isCallable(F) && (!F.hasLocalLinkage() || F.hasAddressTaken()))
      Shared.insert(&F);
  for (size_t Next = 0; Next != Shared.size(); ++Next)
    for (const Instruction &I : instructions(*Shared[Next]))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (const auto *Callee = dyn_cast<Function>(Call->getCalledOperand()))
          Shared.insert(Callee);
  return Shared;
}

/// Of \p Limit registers, those that an entry point has for accumulators.
static unsigned splitFile(const Function &Entry, unsigned Limit,
                          bool CalleeNamesAny) {
  if (Limit > 256)
    return Limit - 256;
  bool IsAsked = Entry.hasFnAttribute(NamesAccumulators) ||
                 (CalleeNamesAny && makesCalls(Entry));
  return IsAsked
             ? std::max<unsigned>(alignDown(Limit / 2, 8), PortableAccumulators)
             : 0;
}

void AMDGPU::noteRegisterLimits(Module &M, const MCSubtargetInfo &STI) {
  const Chip &C = getChip(STI);
  bool CalleeNamesAny = any_of(M, [](const Function &F) {
    return isCallable(F) && F.hasFnAttribute(NamesAccumulators);
  });
  std::optional<unsigned> Least;
  for (Function &F : M) {
    if (!isEntry(F) || F.isDeclaration())
      continue;
    unsigned Limit = getVectorLimit(F, STI);
    if (unsigned Taken =
            C.SinceCDNA2 ? splitFile(F, Limit, CalleeNamesAny) : 0) {
      setNote(F, Note::AccumulatorLimit, Taken);
      Limit = std::max(Limit, Taken + PortableVectors) - Taken;
    }
    setNote(F, Note::VectorLimit, Limit);
    noteScalarLimit(F, C);
    Least = std::min(Limit, Least.value_or(Limit));
  }
  if (Least > PortableVectors) {
    SetVector<const Function *> Shared = findShared(M);
    for (Function &F : M)
      if (isCallable(F) && !Shared.contains(&F))
        setNote(F, Note::VectorLimit, *Least);
  }
  // CDNA1's accumulators are a file of their own, as large as the other.
  for (Function &F : M) {
    if (C.Kin == CDNA1 && !F.isDeclaration())
      setNote(F, Note::AccumulatorLimit,
              std::max(getNote(F, Note::VectorLimit), PortableVectors));
    else if (isCallable(F) && F.hasFnAttribute(NamesAccumulators))
      setNote(F, Note::AccumulatorLimit, PortableAccumulators);
  }
}
