// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Reduces a function to what all three selectors take: scalars, the operations
// in the tables, and markers.

#include "AMDGPU.h"
#include "AMDGPUSubtarget.h"
#include "Prepare/AMDGPUPrepare.h"
#include "Select/AMDGPUTables.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace AMDGPU;

// A target intrinsic that does not fit is refused where it is lowered.
bool AMDGPUTargetLowering::supportsIntrinsic(const Function &Callee) const {
  using namespace Intrinsic;
  return is_contained(
             {canonicalize, returnaddress, readcyclecounter, readsteadycounter,
              experimental_constrained_fadd, experimental_constrained_fsub,
              experimental_constrained_fmul, experimental_constrained_fma,
              experimental_constrained_fpext, experimental_constrained_fptrunc,
              experimental_constrained_ldexp},
             Callee.getIntrinsicID()) ||
         (Callee.getIntrinsicID() &&
          Callee.getName().starts_with("llvm.amdgcn."));
}

/// Whether \p I does more with a boolean than a lane mask allows.
static bool isOddBoolean(const Instruction &I) {
  if (isa<StoreInst, ICmpInst>(I))
    return I.getOperand(0)->getType()->isIntegerTy(1);
  return I.getType()->isIntegerTy(1) &&
         (isa<LoadInst, SelectInst>(I) ||
          (I.isBinaryOp() && !I.isBitwiseLogicOp()));
}

bool AMDGPUTargetLowering::isOwnOperation(const CallBase &Call) const {
  return isMarker(Call.getCalledOperand());
}

bool AMDGPUTargetLowering::hasOwnExpansion(const Instruction &I) const {
  return isa<AddrSpaceCastInst>(I) || I.isAtomic() || isOddBoolean(I) ||
         (isa<SelectInst>(I) && I.getType()->isAggregateType());
}

static Value *readCycles(IRBuilderBase &B, const Chip &C) {
  constexpr unsigned Low = 29, High = 30;
  auto Read = [&](unsigned Number, unsigned Bits) {
    return B.CreateZExt(perform(B, S_GETREG_B32, B.getInt32Ty(),
                                B.getInt32(Number | (Bits - 1) << 11)),
                        B.getInt64Ty());
  };
  if (C.has(S_MEMTIME))
    return perform(B, S_MEMTIME, B.getInt64Ty());
  if (C.Gen == GFX11)
    return Read(Low, 20);
  // If the high word changed meanwhile, the moment when it did will serve.
  Value *Before = Read(High, 32), *Rest = Read(Low, 32),
        *After = Read(High, 32);
  Rest = B.CreateSelect(B.CreateICmpEQ(Before, After), Rest, B.getInt64(0));
  return B.CreateOr(B.CreateShl(After, 32), Rest);
}

/// Only HSA has a trap handler. Where s_trap may be ignored, the wave also does
/// the handler's work: it interrupts the host with the number of its queue.
static Value *lowerTrap(IRBuilderBase &B, const AMDGPUSubtarget &ST) {
  constexpr unsigned AbortTrap = 2, Interrupt = 1, GetDoorbell = 0x80,
                     WaveAborts = 1 << 10;
  if (ST.getTargetTriple().getOS() != Triple::AMDHSA)
    return perform(B, STOP_WAVE);
  Value *Trap = perform(B, S_TRAP, B.getInt32(AbortTrap));
  if (!ST.getChip().is(IgnoresTraps))
    return Trap;
  Value *Queue = B.CreateAnd(
      perform(B, S_SENDMSG_RTN_B32, B.getInt32Ty(), B.getInt32(GetDoorbell)),
      WaveAborts - 1);
  perform(B, S_SENDMSG, {B.getInt32(Interrupt), B.CreateOr(Queue, WaveAborts)});
  return perform(B, STOP_WAVE);
}

static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &I,
                              const AMDGPUSubtarget &ST) {
  constexpr unsigned DebugTrap = 3, GetRealTime = 0x83;
  const Chip &C = ST.getChip();
  switch (I.getIntrinsicID()) {
  case Intrinsic::trap:
    return lowerTrap(B, ST);
  case Intrinsic::debugtrap:
    return perform(B, S_TRAP, B.getInt32(DebugTrap));
  case Intrinsic::readcyclecounter:
    return readCycles(B, C);
  case Intrinsic::readsteadycounter:
    return C.has(S_MEMREALTIME) ? perform(B, S_MEMREALTIME, I.getType())
                                : perform(B, S_SENDMSG_RTN_B64, I.getType(),
                                          B.getInt32(GetRealTime));
  case Intrinsic::returnaddress:
    if (isEntry(*I.getFunction()) ||
        !cast<Constant>(I.getArgOperand(0))->isNullValue())
      return Constant::getNullValue(I.getType());
    return readInput(B, ReturnAddress, I.getType());
  case Intrinsic::vastart:
  case Intrinsic::eh_typeid_for:
  case Intrinsic::stackprotector:
  case Intrinsic::threadlocal_address:
    return refuse(I, "the intrinsic " + I.getCalledFunction()->getName());
  default:
    break;
  }
  if (I.arg_empty())
    return nullptr;
  if (Value *Result = I.getArgOperand(0)->getType()->isFloatingPointTy()
                          ? expandFloatOperation(B, I)
                          : expandIntegerIntrinsic(B, I))
    return Result;
  unsigned Node = getIntrinsicNode(I.getIntrinsicID());
  EVT VT = Node ? EVT::getEVT(I.getType()) : EVT();
  return VT.isSimple() &&
                 findOperation(Node, VT.getSimpleVT(), VT.getSimpleVT())
             ? &I
             : nullptr;
}

Value *AMDGPUTargetLowering::expandOperation(Instruction &I,
                                             IRBuilderBase &B) const {
  if (I.isAtomic())
    return lowerAtomic(B, I, ST.getChip());
  if (isOddBoolean(I))
    return expandBoolean(B, I);
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return lowerAddressCast(B, *Cast);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return expandConversion(B, *Cast);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(B, *Call, ST);
  if (I.isIntDivRem())
    return expandDivision(B, cast<BinaryOperator>(I));
  if (isa<SelectInst>(I) && I.getType()->isAggregateType())
    return buildLeaves(B, I.getType(), [&](ArrayRef<unsigned> Path) {
      Value *Taken = getLeaf(B, I.getOperand(1), Path);
      return B.CreateSelect(I.getOperand(0), Taken,
                            getLeaf(B, I.getOperand(2), Path));
    });
  return I.isBinaryOp() ? expandFloatOperation(B, I) : nullptr;
}

static bool usesStack(const Instruction &I) {
  // Only an entry point knows where its frame starts.
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
    return !Alloca->isStaticAlloca() ||
           (Alloca->getAlign() > StackAlignment && !isEntry(*I.getFunction()));
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                              Call->getIntrinsicID());
}

/// A variable has a place only if it is in the frame, whose register may count
/// a whole wave's bytes.
static void keepFrameVariables(Instruction &I, const Chip &C) {
  for (DbgRecord &Record : make_early_inc_range(I.getDbgRecordRange())) {
    auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
    auto *Slot = Variable && Variable->isDbgDeclare()
                     ? dyn_cast_or_null<AllocaInst>(Variable->getAddress())
                     : nullptr;
    if (!Slot || usesStack(*Slot)) {
      Record.eraseFromParent();
    } else if (!C.HasScratch) {
      SmallVector<uint64_t, 3> Unscale = {
          dwarf::DW_OP_constu, Log2_32(C.getStackScale()), dwarf::DW_OP_shr};
      Variable->setExpression(
          DIExpression::prependOpcodes(Variable->getExpression(), Unscale));
    }
  }
}

void AMDGPU::lowerOperations(Function &F, const TargetMachine &TM) {
  const AMDGPUSubtarget &ST = AMDGPUSubtarget::get(TM, F);
  IRBuilder<> B(F.getContext());
  // Lowering may split the entry block.
  hoistFixedAllocas(F);
  demoteLargeValues(F, TM);
  for (BasicBlock &BB : F)
    isel::mergeEdges(BB);
  isel::narrowJoins(F);
  joinLoopEntries(F);
  SmallVector<Instruction *, 4> StackUsers;
  SmallVector<CallInst *, 0> WithBlocks;
  SmallVector<Instruction *, 0> OnPairs;
  if (F.getSubprogram())
    for (Instruction &I : instructions(F))
      keepFrameVariables(I, ST.getChip());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (usesStack(I)) {
      StackUsers.push_back(&I);
    } else if (Call && Call->getCalledFunction()->isTargetIntrinsic()) {
      B.SetInsertPoint(&I);
      Value *Result = lowerTargetIntrinsic(B, *Call, ST);
      if (Result == &I)
        continue;
      if (!I.getType()->isVoidTy())
        I.replaceAllUsesWith(Result);
      I.eraseFromParent();
    } else if (I.isLifetimeStartOrEnd() || I.isDebugOrPseudoInst()) {
      I.eraseFromParent();
    } else if (!Call && isa<CallInst>(I) && hasBlocks(cast<CallInst>(I))) {
      WithBlocks.push_back(cast<CallInst>(&I));
    } else if (isa<AtomicRMWInst>(I) && I.getType()->isVectorTy()) {
      OnPairs.push_back(&I);
    }
  }
  // The legalizer would update each half by itself.
  for (Instruction *I : OnPairs) {
    B.SetInsertPoint(I);
    I->replaceAllUsesWith(lowerAtomic(B, *I, ST.getChip()));
    I->eraseFromParent();
  }
  for (CallInst *Call : WithBlocks)
    passBlocks(*Call, TM);
  lowerStack(F, StackUsers);
  lowerPackedOperations(F);
  isel::legalizeFunction(F, *ST.getTargetLowering());
}
