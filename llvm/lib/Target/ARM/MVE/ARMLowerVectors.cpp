// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk over a function's vectors, and the intrinsics.

#include "ARM.h"
#include "ARMTargetMachine.h"
#include "MVE/ARMVectorLowering.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::ARM;
using namespace llvm::PatternMatch;

static bool isVector(const Value *V) { return V->getType()->isVectorTy(); }

bool VectorLowering::define(Instruction &I, Registers Regs, Filling Above) {
  Packing Pack = pack(&I);
  unsigned Width = Regs.size() * 128 / Pack.Lanes;
  B.define(&I, {std::move(Regs), Width, Above});
  return true;
}

bool VectorLowering::replace(Instruction &I, Value *Result) {
  if (!Result)
    return false;
  if (isVector(&I))
    B.define(&I, B.get(Result));
  else if (!I.getType()->isVoidTy())
    I.replaceAllUsesWith(Result);
  return true;
}

/// Programs keep a predicate in 16 bits.
static Value *skipResizing(Value *Word) {
  Value *Inner = nullptr;
  return match(Word,
               m_CombineOr(m_ZExt(m_Trunc(m_Value(Inner))),
                           m_And(m_Value(Inner), m_SpecificInt(0xffff)))) &&
                 Inner->getType() == Word->getType() &&
                 (!isa<ZExtInst>(Word) ||
                  cast<ZExtInst>(Word)->getSrcTy()->getScalarSizeInBits() >= 16)
             ? skipResizing(Inner)
             : Word;
}

bool VectorLowering::lowerIntrinsic(IntrinsicInst &I) {
  auto Arg = [&](unsigned Index) { return I.getArgOperand(Index); };
  auto AlignAt = [&](unsigned Index) {
    return cast<ConstantInt>(Arg(Index))->getAlignValue();
  };
  switch (I.getIntrinsicID()) {
  case Intrinsic::arm_mve_pred_i2v:
    return define(I, {skipResizing(Arg(0))});
  case Intrinsic::arm_mve_pred_v2i:
    return replace(I, B.CreateAnd(B.toRegister(Arg(0)), 0xffff));
  case Intrinsic::arm_mve_vreinterpretq:
    return define(I, B.get(Arg(0)).Regs);
  case Intrinsic::get_active_lane_mask: {
    if (!Arg(0)->getType()->isIntegerTy(32))
      return false;
    constexpr unsigned Opcodes[] = {qVCTP8, qVCTP16, qVCTP32, qVCTP64};
    return define(I, {B.call(Opcodes[Log2_32(pack(&I).Width / 8)],
                             B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                                     Arg(1), Arg(0)))});
  }
  // In LLVM 19 these two stand for other instructions when an argument has a
  // certain form. Our arm_mve.h keeps the plain ones from having it.
  case Intrinsic::arm_mve_fma_predicated:
    if (Value *Scalar = B.findScalar(B.toRegister(Arg(2)), pack(&I).Width))
      return define(
          I, {B.call(findMember(Family::qVFMAS, pack(&I).Width, true),
                     {B.toRegister(Arg(0)), B.toRegister(Arg(1)), Scalar},
                     B.toRegister(Arg(3)))});
    break;
  case Intrinsic::arm_mve_vsbc:
  case Intrinsic::arm_mve_vsbc_predicated:
    if (Use &Carry = I.getArgOperandUse(I.arg_size() == 3 ? 2 : 3);
        match(Carry.get(), m_Zero()))
      Carry.set(B.getInt32(1 << 29));
    break;
  case Intrinsic::masked_load:
    return lowerLoad(I, AlignAt(1), Arg(2), Arg(3));
  case Intrinsic::masked_store:
    return lowerStore(I, AlignAt(2), Arg(3));
  case Intrinsic::masked_gather:
  case Intrinsic::masked_scatter:
    return lowerScattered(I);
  default:
    break;
  }
  if (I.getCalledFunction()->getName().starts_with("llvm.arm.mve."))
    return replace(
        I, B.callRow(*ST.getTargetLowering()->getIntrinsics().find(I), I));
  return isVector(&I) ? lowerLanewise(I) : lowerReduction(I);
}

// The selectors do better where a word moves whole, or only one is wanted.
bool VectorLowering::lowerLongShift(Instruction &I) {
  const auto *Known = dyn_cast<ConstantInt>(I.getOperand(1));
  if (Known && (Known->isZero() || Known->uge(32) ||
                all_of(I.users(), IsaPred<TruncInst>)))
    return false;
  Registers Operands = B.split(I.getOperand(0));
  Operands.push_back(B.CreateTrunc(I.getOperand(1), B.getInt32Ty()));
  unsigned Opcode = I.getOpcode() == Instruction::AShr ? (Known ? ASRL_i : ASRL)
                    : Known                            ? LSLL_i
                                                       : LSLL;
  if (I.getOpcode() == Instruction::LShr && Known)
    Opcode = LSRL_i;
  else if (I.getOpcode() == Instruction::LShr)
    Operands[2] = B.CreateNeg(Operands[2]);
  return replace(I, B.join(B.call(Opcode, Operands)));
}

bool VectorLowering::lower(Instruction &I) {
  // A load may have done the work of its extensions.
  if (B.isDefined(&I))
    return true;
  if (I.isShift() && I.getType()->isIntegerTy(64))
    return lowerLongShift(I);
  if (I.getOpcode() == Instruction::Add && !isVector(&I))
    return lowerAccumulation(I);
  auto IsUnpacked = [](const Value *V) {
    return isVector(V) && !Packing::of(V->getType());
  };
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (IsUnpacked(&I) || any_of(I.operand_values(), IsUnpacked) ||
      !(Call || isVector(&I) || any_of(I.operand_values(), isVector)))
    return false;

  switch (I.getOpcode()) {
  case Instruction::Call:
    return Call && lowerIntrinsic(*Call);
  case Instruction::Load:
    return cast<LoadInst>(I).isSimple() &&
           lowerLoad(I, getLoadStoreAlignment(&I));
  case Instruction::Store:
    return cast<StoreInst>(I).isSimple() &&
           lowerStore(I, getLoadStoreAlignment(&I));
  case Instruction::GetElementPtr:
    return lowerAddresses(cast<GetElementPtrInst>(I));
  case Instruction::ExtractValue:
    return replace(I,
                   FindInsertedValue(I.getOperand(0),
                                     cast<ExtractValueInst>(I).getIndices()));
  case Instruction::Freeze: {
    Held Place = B.get(I.getOperand(0));
    for (Value *&Reg : Place.Regs)
      Reg = isel::getCalledOpcode(Reg) ? Reg : B.CreateFreeze(Reg);
    return define(I, Place.Regs);
  }
  case Instruction::BitCast:
  case Instruction::IntToPtr:
  case Instruction::PtrToInt: {
    Packing From = pack(I.getOperand(0)), To = pack(&I);
    return From.Lanes && To.Lanes &&
           From.Lanes * From.Bits == To.Lanes * To.Bits &&
           (From.Lanes == To.Lanes || (From.isFull() && To.isFull())) &&
           define(I, B.get(I.getOperand(0)).Regs);
  }
  case Instruction::ExtractElement:
    return lowerExtract(cast<ExtractElementInst>(I));
  case Instruction::InsertElement:
    return lowerInsert(cast<InsertElementInst>(I));
  case Instruction::ShuffleVector:
    return lowerShuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return lowerComparison(cast<CmpInst>(I));
  case Instruction::Select:
    return lowerSelect(cast<SelectInst>(I));
  case Instruction::ZExt:
  case Instruction::SExt:
    return lowerExtension(I);
  case Instruction::Trunc:
    return lowerTruncation(I);
  default:
    if (!isVector(&I))
      return false;
    return I.isCast()          ? lowerConversion(I)
           : pack(&I).isMask() ? lowerMaskLogic(I)
                               : lowerLanewise(I);
  }
}

void VectorLowering::keep(Instruction &I) {
  B.SetInsertPoint(&I);
  for (Use &Op : I.operands())
    if (B.isDefined(Op))
      Op.set(B.assemble(B.get(Op), Op->getType()));
}

void VectorLowering::finishPhi(PHINode &Phi) {
  Held Own = B.get(&Phi);
  SmallDenseMap<BasicBlock *, Registers> Given;
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Registers &Regs = Given[From];
    B.SetInsertPoint(From->getTerminator());
    if (Regs.empty())
      Regs = pack(&Phi).isMask() ? B.getMasks(V, Own.Width) : B.get(V).Regs;
    for (auto [Part, Reg] : zip_equal(Own.Regs, Regs))
      cast<PHINode>(Part)->addIncoming(Reg, From);
  }
}

void VectorLowering::run() {
  SmallVector<Instruction *, 0> Pending, Replaced, Kept;
  SmallVector<PHINode *, 0> Phis;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    append_range(Pending, make_pointer_range(*BB));
  for (Instruction *I : Pending) {
    B.SetInsertPoint(I);
    auto *Phi = dyn_cast<PHINode>(I);
    if (Packing Pack = pack(I); Phi && Pack.Lanes) {
      Registers Parts(Pack.countRegisters());
      for (Value *&Part : Parts)
        Part = B.CreatePHI(Pack.isMask() ? B.getInt32Ty() : B.RegisterTy,
                           Phi->getNumIncomingValues());
      define(*I, Parts);
      Phis.push_back(Phi);
    } else if (Phi || !lower(*I)) {
      Kept.push_back(I);
      if (isVector(I))
        B.adopt(*I);
      continue;
    }
    Replaced.push_back(I);
  }
  for (PHINode *Phi : Phis)
    finishPhi(*Phi);
  for (Instruction *I : Kept)
    keep(*I);

  for (Instruction *I : Replaced) {
    // A variable that is one register stays visible.
    if (I->isUsedByMetadata() && isVector(I) &&
        I->getType()->getPrimitiveSizeInBits() == 128) {
      B.SetInsertPoint(isa<PHINode>(I) ? I->getParent()->getFirstInsertionPt()
                                       : I->getIterator());
      ValueAsMetadata::handleRAUW(I, B.assemble(B.get(I), I->getType()));
    }
    I->dropAllReferences();
  }
  for (Instruction *I : Replaced)
    I->eraseFromParent();
  B.eraseUnused();
  for (BasicBlock &BB : F) {
    startTotals(BB);
    B.addSteps(BB);
  }
}

/// Whether \p I does more with a vector than move it, or has one that is no
/// register.
static bool needsLegalizer(const Instruction &I, const ARMTargetLowering &TLI) {
  auto IsOdd = [&](const Value *V) {
    return isVector(V) && !TLI.isStorable(V->getType());
  };
  if (IsOdd(&I) || any_of(I.operand_values(), IsOdd))
    return true;
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && !Call->getIntrinsicID())
    return false;
  return (isVector(&I) || any_of(I.operand_values(), isVector)) &&
         !isa<LoadInst, StoreInst, PHINode, FreezeInst, ExtractValueInst,
              InsertValueInst>(I) &&
         !TLI.selectsVectorOperation(I);
}

bool ARM::lowerVectors(Function &F, const ARMTargetMachine &TM) {
  const auto &ST = TM.getSubtarget<ARMSubtarget>(F);
  if (ST.hasNEON())
    return (ST.hasFeature(FeatureFullFP16) || ST.hasFeature(FeatureBF16) ||
            ST.hasFeature(FeatureSHA2)) &&
           lowerHalves(F, ST);
  if (!ST.hasMVE())
    return false;
  EliminateUnreachableBlocks(F);
  reshapeVectors(F);
  VectorLowering(F, ST).run();
  // SelectionDAG would make other vectors of these, and can do nothing with
  // any.
  const ARMTargetLowering &TLI = *ST.getTargetLowering();
  if (any_of(instructions(F),
             [&](const Instruction &I) { return needsLegalizer(I, TLI); }))
    isel::legalizeFunction(F, TLI);
  return true;
}
