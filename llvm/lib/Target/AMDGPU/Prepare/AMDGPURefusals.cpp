// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Names what a GPU cannot run, for the shared walk.

#include "AMDGPUSubtarget.h"
#include "Prepare/AMDGPUPrepare.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static std::string checkType(Type *Ty) {
  if (auto *Pointer = dyn_cast<PointerType>(Ty))
    if (unsigned Space = Pointer->getAddressSpace(); Space > NearSpace)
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
  if (isa<GlobalValue>(V) && (Space == RegionSpace || Space >= NearSpace))
    return "a global variable in address space " + std::to_string(Space);
  if (isa<AllocaInst>(V) && Space != PrivateSpace && Space != FlatSpace)
    return "an alloca outside address spaces 0 and 5";
  return isBufferSpace(Space) && !isa<ConstantExpr>(V)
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

std::string AMDGPUTargetLowering::findUnsupported(const Instruction &I) const {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (std::string What = checkCall(*Call, ST.getChip()); !What.empty())
      return What;
  if (accessesGDS(I))
    return "an access to address space 2";
  if (isa<AnyMemIntrinsic>(I) &&
      (isIn(I.getOperand(0), NearSpace) || isIn(I.getOperand(1), NearSpace)))
    return "a copy or a fill in address space 6";
  if (isKill(I) && !isEntry(*I.getFunction()))
    return "outside a kernel or a shader, " +
           cast<CallInst>(I).getCalledFunction()->getName().str();
  if (isOddAtomic(I))
    return "an atomic access that is misaligned or wider than 64 bits";
  std::string What = checkValue(&I);
  for (const Value *Op : I.operand_values())
    if (What.empty() && !isa<Instruction>(Op))
      What = checkValue(Op);
  return What;
}

std::string AMDGPUTargetLowering::findUnsupported(const Function &F) const {
  if (!ST.getUnsupported().empty())
    return ST.getUnsupported();
  Triple::OSType OS = ST.getTargetTriple().getOS();
  if (OS != Triple::AMDHSA && isKernel(F))
    return ("a kernel for " + Triple::getOSTypeName(OS)).str();
  if (hasStrayLabel(F))
    return "the address of a label that no computed jump reaches";
  return checkParameters(F.getAttributes(), *F.getFunctionType(), &F);
}
