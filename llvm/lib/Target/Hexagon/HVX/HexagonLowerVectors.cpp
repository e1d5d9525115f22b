// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass that leaves no wide vector but HVX's registers, as the operands of
// intrinsics, calls, accesses and phis. All three selectors share its work.
// This file has the walk, and what moves lanes.

#include "HVX/HexagonVectorLowering.h"
#include "Hexagon.h"
#include "HexagonSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/ISelCommon/IR/Rewrites.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::Hexagon;

/// \p I takes or gives registers as they are.
void VectorLowering::keep(Instruction &I) {
  for (Use &Op : I.operands())
    if (Unit.isWide(Op->getType()))
      Op.set(Values.getWhole(Op));
  if (!Unit.isWide(I.getType()) || I.use_empty())
    return;
  BasicBlock::iterator After = isa<CallBase>(I)
                                   ? isel::getContinuation(cast<CallBase>(I))
                                   : std::next(I.getIterator());
  B.SetInsertPoint(After->getParent(), After);
  Values.defineWhole(&I, &I);
}

// Two registers stay a pair, which is what most of their instructions want.
void VectorLowering::startPhi(PHINode &Phi) {
  Type *Ty = Phi.getType(),
       *PartTy = isMask(Ty) ? FixedVectorType::get(B.getInt1Ty(), B.Bytes)
                            : B.RegisterTy;
  unsigned Count = Unit.countRegisters(Ty);
  if (Count == 2 && !isMask(Ty)) {
    PartTy = VectorType::getDoubleElementsVectorType(B.RegisterTy);
    Count = 1;
  }
  auto &Parts = Phis.emplace_back(&Phi, SmallVector<PHINode *, 4>()).second;
  for (unsigned I = 0; I != Count; ++I)
    Parts.push_back(B.CreatePHI(PartTy, Phi.getNumIncomingValues()));
}

void VectorLowering::finishPhi(PHINode &Phi, ArrayRef<PHINode *> Parts) {
  SmallDenseMap<BasicBlock *, Registers> Given;
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Registers &Regs = Given[From];
    B.SetInsertPoint(From->getTerminator());
    if (Regs.empty() && isa<UndefValue>(V))
      Regs.assign(Parts.size(), UndefValue::get(Parts[0]->getType()));
    else if (Regs.empty() && Parts.size() == 1)
      Regs = {Values.getWhole(V)};
    else if (Regs.empty())
      Regs = isMask(V->getType())
                 ? Values.getMasks(V, Unit.getLaneBytes(V->getType()))
                 : Values.get(V);
    for (auto [Part, Reg] : zip_equal(Parts, Regs))
      Part->addIncoming(Reg, From);
  }
}

void VectorLowering::lowerBitCast(Instruction &I) {
  Value *Source = I.getOperand(0);
  if (!Unit.isWide(I.getType()))
    return I.replaceAllUsesWith(B.CreateAlignedLoad(
        I.getType(), Values.getSlot(Source), Align(B.Bytes)));
  if (Unit.isWide(Source->getType()))
    return Values.define(&I, Values.get(Source), Values.getLaneBytes(Source));
  unsigned Count = Unit.countRegisters(I.getType());
  Value *Slot = B.createSlot(Count);
  B.CreateAlignedStore(Source, Slot, Align(B.Bytes));
  Registers Regs;
  for (unsigned N = 0; N != Count; ++N)
    Regs.push_back(B.CreateAlignedLoad(B.RegisterTy, B.at(Slot, N * B.Bytes),
                                       Align(B.Bytes)));
  Values.define(&I, Regs);
}

// A register always holds something.
void VectorLowering::lowerFreeze(Instruction &I) {
  Value *Source = I.getOperand(0);
  if (!Values.isScattered(Source))
    return Values.define(&I, Values.get(Source), Values.getLaneBytes(Source));
  VectorValues::Lanes Lanes = Values.getLanes(Source);
  SmallDenseMap<Value *, Value *> Frozen;
  for (Value *&Lane : Lanes) {
    Value *&Same = Frozen[Lane];
    if (!Same)
      Same = isa<UndefValue>(Lane)     ? Constant::getNullValue(Lane->getType())
             : isa<ConstantData>(Lane) ? Lane
                                       : B.CreateFreeze(Lane);
    Lane = Same;
  }
  Values.defineLanes(&I, std::move(Lanes));
}

void VectorLowering::lowerInsert(Instruction &I) {
  Value *Source = I.getOperand(0), *Lane = I.getOperand(1),
        *Index = I.getOperand(2);
  unsigned Count = countLanes(I.getType()),
           LaneBytes = Values.getLaneBytes(Source);
  const auto *Known = dyn_cast<ConstantInt>(Index);
  if (Known && Values.isScattered(Source)) {
    VectorValues::Lanes Lanes = Source->hasOneUse() ? Values.takeLanes(Source)
                                                    : Values.getLanes(Source);
    Lanes[Known->getLimitedValue(Count - 1)] = Lane;
    return Values.defineLanes(&I, std::move(Lanes));
  }
  Registers Regs = Values.getBytes(Source, LaneBytes);
  Value *Splat = B.splat(Values.toInteger(Lane, LaneBytes));
  if (Known) {
    unsigned Offset = Known->getLimitedValue(Count - 1) * LaneBytes;
    Value *&Reg = Regs[Offset / B.Bytes];
    Reg = B.choose(B.range(Offset % B.Bytes, Offset % B.Bytes + LaneBytes),
                   Splat, Reg);
  } else {
    // The first lane's mask is turned to the place, in whichever register has
    // it.
    Value *Offset = B.CreateMul(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                                B.getInt32(LaneBytes));
    Value *Place = B.op(
        HVX(vror), {B.fromMask(B.range(0, LaneBytes)), B.CreateNeg(Offset)});
    for (auto [N, Reg] : enumerate(Regs)) {
      Value *IsHere =
          B.CreateICmpEQ(B.CreateLShr(Offset, Log2_32(B.Bytes)), B.getInt32(N));
      Reg = B.choose(
          B.op(HVX(vandvrt), {Place, B.CreateSExt(IsHere, B.getInt32Ty())}),
          Splat, Reg);
    }
  }
  for (Value *&Reg : Regs)
    Reg = isMask(I.getType()) ? B.toMask(Reg) : Reg;
  Values.define(&I, Regs, LaneBytes);
}

void VectorLowering::lowerShuffle(ShuffleVectorInst &I) {
  Value *First = I.getOperand(0), *Second = I.getOperand(1);
  int Count = int(countLanes(First->getType())), Bytes = int(B.Bytes);
  if (Values.isScattered(First) && Values.isScattered(Second)) {
    VectorValues::Lanes All = Values.getLanes(First), Chosen;
    All.append(Values.getLanes(Second));
    for (int Index : I.getShuffleMask())
      Chosen.push_back(Index < 0
                           ? PoisonValue::get(I.getType()->getScalarType())
                           : All[Index]);
    return Values.defineLanes(&I, std::move(Chosen));
  }
  int LaneBytes = int(Values.getLaneBytes(First));
  Registers Sources = Values.getBytes(First, LaneBytes), Regs;
  int SecondStart = int(Sources.size()) * Bytes;
  Sources.append(Values.getBytes(Second, LaneBytes));
  SmallVector<int, 128> Picks;
  for (int Index : I.getShuffleMask()) {
    bool IsFree = Index < 0 || isa<UndefValue>(Index < Count ? First : Second);
    for (int Byte = 0; Byte != LaneBytes; ++Byte)
      Picks.push_back(IsFree ? -1
                             : Index / Count * SecondStart +
                                   Index % Count * LaneBytes + Byte);
  }
  Picks.resize(alignTo(Picks.size(), Bytes), -1);
  for (size_t Start = 0; Start != Picks.size(); Start += Bytes) {
    Value *Reg = B.permute(Sources, ArrayRef(Picks).slice(Start, Bytes));
    Regs.push_back(isMask(I.getType()) ? B.toMask(Reg) : Reg);
  }
  Values.define(&I, Regs, LaneBytes);
}

/// The total of whole registers of words.
void VectorLowering::lowerTotal(CallBase &Call) {
  Registers Regs = Values.get(Call.getArgOperand(0));
  for (size_t N = 0; N + 1 != Regs.size(); N += 2)
    Regs.push_back(B.op(HVX(vaddw), {Regs[N], Regs[N + 1]}));
  Value *Sum = Regs.back();
  for (unsigned Step = 4; Step != B.Bytes; Step *= 2)
    Sum = B.op(HVX(vaddw), {Sum, B.op(HVX(vror), {Sum, B.getInt32(Step)})});
  Call.replaceAllUsesWith(B.op(HVX(extractw), {Sum, B.getInt32(0)}));
}

bool VectorLowering::lowerCall(CallBase &Call) {
  auto Arg = [&](unsigned Index) { return Call.getArgOperand(Index); };
  auto AlignAt = [&](unsigned Index) {
    return cast<ConstantInt>(Arg(Index))->getAlignValue();
  };
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::masked_load) {
    lowerLoad(Call, Arg(0), AlignAt(1), Arg(2));
  } else if (ID == Intrinsic::masked_store) {
    lowerStore(Call, Arg(1), AlignAt(2), Arg(3));
  } else if (ID == HVX(pred_typecast) || ID == HVX(pred_typecast_128B)) {
    Values.define(&Call, {Values.getWhole(Arg(0))});
  } else if (B.match(&Call, HVX(lo)) || B.match(&Call, HVX(hi))) {
    Values.define(&Call, {Values.get(Arg(0))[ID == Unit.getOwn(HVX(hi))]});
  } else if (B.match(&Call, HVX(vcombine))) {
    Values.define(&Call, {Values.getWhole(Arg(1)), Values.getWhole(Arg(0))});
  } else if (B.match(&Call, HVX(vassignp))) {
    Values.define(&Call, Values.get(Arg(0)));
  } else if (ID == Intrinsic::vector_reduce_add) {
    lowerTotal(Call);
  } else if (getNode(Call)) {
    lowerLanewise(Call);
  } else {
    return false;
  }
  return true;
}

/// Returns whether \p I has been replaced.
bool VectorLowering::lower(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Call:
    return lowerCall(cast<CallBase>(I));
  case Instruction::Invoke:
  case Instruction::Ret:
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    return false;
  case Instruction::Load:
    lowerLoad(I, I.getOperand(0), getLoadStoreAlignment(&I));
    break;
  case Instruction::Store:
    lowerStore(I, I.getOperand(1), getLoadStoreAlignment(&I));
    break;
  case Instruction::BitCast:
    lowerBitCast(I);
    break;
  case Instruction::Freeze:
    lowerFreeze(I);
    break;
  case Instruction::ExtractElement:
    I.replaceAllUsesWith(Values.getLane(I.getOperand(0), I.getOperand(1)));
    break;
  case Instruction::InsertElement:
    lowerInsert(I);
    break;
  case Instruction::ShuffleVector:
    lowerShuffle(cast<ShuffleVectorInst>(I));
    break;
  default:
    lowerLanewise(I);
  }
  return true;
}

void VectorLowering::run() {
  auto IsWide = [&](const Value *V) { return Unit.isWide(V->getType()); };
  SmallVector<Instruction *, 0> Pending, Replaced;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *BB)
      if (IsWide(&I) || any_of(I.operand_values(), IsWide))
        (isa<PHINode>(I) ? Replaced : Pending).push_back(&I);

  B.SetInsertPoint(&F.getEntryBlock().front());
  for (Argument &Arg : F.args())
    if (IsWide(&Arg))
      Values.defineWhole(&Arg, &Arg);
  for (Instruction *Phi : Replaced) {
    B.SetInsertPoint(Phi);
    startPhi(*cast<PHINode>(Phi));
  }
  DenseMap<BasicBlock *, Instruction *> Starts;
  for (auto &[Phi, Parts] : Phis) {
    BasicBlock *BB = Phi->getParent();
    B.SetInsertPoint(
        Starts.try_emplace(BB, &*BB->getFirstInsertionPt()).first->second);
    if (Parts.size() == 1)
      Values.defineWhole(Phi, Parts[0]);
    else
      Values.define(Phi, Registers(Parts.begin(), Parts.end()));
  }
  for (Instruction *I : Pending) {
    B.SetInsertPoint(I);
    if (lower(*I))
      Replaced.push_back(I);
    else
      keep(*I);
  }
  for (auto &[Phi, Parts] : Phis)
    finishPhi(*Phi, Parts);

  for (Instruction *I : Replaced) {
    describeVariables(*I);
    I->dropAllReferences();
  }
  for (Instruction *I : Replaced)
    I->eraseFromParent();
  B.eraseUnused();
}

/// A variable that is one register stays visible.
void VectorLowering::describeVariables(Instruction &I) {
  if (!I.isUsedByMetadata() || !Unit.isWide(I.getType()) ||
      isMask(I.getType()) || Unit.countRegisters(I.getType()) != 1 ||
      Values.isScattered(&I))
    return;
  SmallVector<DbgValueInst *, 1> Calls;
  SmallVector<DbgVariableRecord *, 1> Records;
  findDbgValues(Calls, &I, &Records);
  for (DbgVariableRecord *Record : Records)
    Record->replaceVariableLocationOp(&I, Values.getWhole(&I));
}

bool Hexagon::lowerVectors(Function &F, const TargetMachine &TM) {
  const auto &ST = TM.getSubtarget<HexagonSubtarget>(F);
  VectorUnit Unit(ST);
  if (!Unit.Bytes)
    return false;
  EliminateUnreachableBlocks(F);
  expandVectors(F, Unit);
  VectorLowering(F, Unit).run();

  bool HasOthers = false;
  for (Instruction &I : instructions(F)) {
    // sp has to suit the vectors that a call passes on the stack.
    if (auto *Alloca = dyn_cast<AllocaInst>(&I);
        Alloca && !Alloca->isStaticAlloca())
      Alloca->setAlignment(std::max(Alloca->getAlign(), Align(Unit.Bytes)));
    Type *Ty = (isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType();
    HasOthers |= Ty->isVectorTy() && !Unit.isWide(Ty) &&
                 F.getDataLayout().getTypeSizeInBits(Ty) >= 512;
  }
  // SelectionDAG would take those for HVX's, on which it can do nothing.
  if (HasOthers)
    isel::legalizeFunction(F, *ST.getTargetLowering());
  return true;
}
