// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk over a function, the registers of values, and phis.

#include "llvm/CodeGen/ISelCommon/Select/FastISelWalk.h"
#include "../IR/Prepare.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/IR/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/Select/Intrinsics.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::isel;

FastISelWalk::FastISelWalk(FunctionLoweringInfo &FuncInfo,
                           InstrBuilder &Builder)
    : FastISel(FuncInfo, /*LibInfo=*/nullptr), WordVT(TLI.getPointerTy(DL)),
      F(MF->getFunction()), Builder(Builder) {}

MVT FastISelWalk::getValueVT(Type *Ty) const {
  if (Ty->isVectorTy())
    if (MVT Legal =
            static_cast<const CommonTargetLowering &>(TLI).findLegalVector(Ty);
        Legal.isValid())
      return Legal;
  return Ty->isPointerTy() ? TLI.getPointerTy(DL, Ty->getPointerAddressSpace())
                           : MVT::getVT(Ty);
}

MVT FastISelWalk::getRegisterVT(Type *Ty) const {
  return TLI.getRegisterType(getValueVT(Ty));
}

void FastISelWalk::getRegisterVTs(Type *Ty, SmallVectorImpl<MVT> &VTs) const {
  if (Ty->isStructTy()) {
    for (Type *Member : Ty->subtypes())
      getRegisterVTs(Member, VTs);
  } else if (Ty->isArrayTy()) {
    for (uint64_t I = 0; I != Ty->getArrayNumElements(); ++I)
      getRegisterVTs(Ty->getArrayElementType(), VTs);
  } else {
    VTs.append(TLI.getNumRegisters(Ty->getContext(), getValueVT(Ty)),
               getRegisterVT(Ty));
  }
}

unsigned FastISelWalk::countRegisters(Type *Ty) const {
  SmallVector<MVT, 4> VTs;
  getRegisterVTs(Ty, VTs);
  return VTs.size();
}

FastISelWalk::Registers FastISelWalk::keep(Registers Regs) {
  return Regs.copy(Storage);
}

bool FastISelWalk::define(const Value &V, Registers Regs) {
  assert(!is_contained(Regs, Register()) && "a part has not been selected");
  Values[&V] = keep(Regs);
  return true;
}

void FastISelWalk::materializeLeaves(const Constant *C,
                                     SmallVectorImpl<Register> &Regs) {
  if (!C->getType()->isAggregateType())
    return materialize(C, Regs);
  for (unsigned I = 0, E = countMembers(C->getType()); I != E; ++I)
    materializeLeaves(C->getAggregateElement(I), Regs);
}

// Constants and stack addresses are made anew at each use. That keeps their
// live ranges short, and MachineCSE merges them when optimizing.
FastISelWalk::Registers FastISelWalk::getRegs(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V)) {
    SmallVector<Register, 2> Regs;
    materializeLeaves(C, Regs);
    return keep(Regs);
  }
  if (auto Found = Values.find(V); Found != Values.end())
    return Found->second;
  return keep(materializePointer(V));
}

bool FastISelWalk::selectMember(const Instruction &I,
                                ArrayRef<unsigned> Indices) {
  Type *Ty = I.getOperand(0)->getType();
  unsigned First = 0;
  for (unsigned Index : Indices) {
    if (Ty->isArrayTy())
      First += Index * countRegisters(Ty->getArrayElementType());
    else
      for (Type *Earlier : Ty->subtypes().take_front(Index))
        First += countRegisters(Earlier);
    Ty = ExtractValueInst::getIndexedType(Ty, Index);
  }
  Registers Whole = getRegs(I.getOperand(0));
  if (isa<ExtractValueInst>(I))
    return define(I, Whole.slice(First, countRegisters(Ty)));
  SmallVector<Register, 4> Result(Whole);
  copy(getRegs(I.getOperand(1)), Result.begin() + First);
  return define(I, Result);
}

MachineBasicBlock *FastISelWalk::getBlock(const BasicBlock *BB) const {
  return FuncInfo.MBBMap.lookup(BB);
}

// Only one block gains successors at a time, so a repeated edge is the target's
// latest.
void FastISelWalk::link(MachineBasicBlock *Target) {
  if (Target->pred_empty() || *Target->pred_rbegin() != FuncInfo.MBB)
    FuncInfo.MBB->addSuccessorWithoutProb(Target);
}

bool FastISelWalk::selectPhi(const PHINode &I, bool IsDivergent) {
  SmallVector<MVT, 2> VTs;
  getRegisterVTs(I.getType(), VTs);
  SmallVector<Register, 2> Regs;
  for (MVT VT : VTs) {
    Regs.push_back(createResultReg(TLI.getRegClassFor(VT, IsDivergent)));
    Builder.emitRaw(TargetOpcode::PHI).addDef(Regs.back());
  }
  return define(I, Regs);
}

void FastISelWalk::completePhis(const BasicBlock &BB) {
  // A switch makes several machine blocks of one predecessor, and may name the
  // same edge several times.
  struct Edges {
    SmallVector<MachineBasicBlock *, 1> From;
    const PHINode *LastPhi = nullptr;
  };
  SmallDenseMap<const BasicBlock *, Edges> Incoming;
  for (MachineBasicBlock *Predecessor : getBlock(&BB)->predecessors())
    Incoming[Predecessor->getBasicBlock()].From.push_back(Predecessor);

  for (const PHINode &Phi : BB.phis()) {
    Registers Results = Values.lookup(&Phi);
    for (const Use &Operand : Phi.incoming_values()) {
      Edges &E = Incoming[Phi.getIncomingBlock(Operand)];
      if (Results.empty() || E.From.empty() ||
          std::exchange(E.LastPhi, &Phi) == &Phi)
        continue;
      auto Found = Values.find(Operand);
      Registers Inputs = Found == Values.end()
                             ? PhiConstantRegs.lookup(&Operand)
                             : Found->second;
      for (auto [Result, Input] : zip_equal(Results, Inputs))
        for (MachineBasicBlock *From : E.From)
          MachineInstrBuilder(*MF, MRI.getVRegDef(Result))
              .addReg(Input)
              .addMBB(From);
    }
  }
}

void FastISelWalk::startBlock(MachineBasicBlock *Block) {
  FuncInfo.MBB = Block;
  FuncInfo.InsertPt = Block->end();
  Builder.setInsertPoint(*Block, Block->end());
}

bool FastISelWalk::selectShared(const Instruction &I) {
  if (isa<FreezeInst>(I))
    return define(I, getRegs(I.getOperand(0)));
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return selectMember(I, Extract->getIndices());
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    return selectMember(I, Insert->getIndices());
  if (!isa<IntrinsicInst>(I))
    return false;
  IntrinsicCall Use(cast<CallInst>(I));
  const IntrinsicRow *Row =
      static_cast<const CommonTargetLowering &>(TLI).getIntrinsics().find(Use);
  auto GetArgument = [&](unsigned Index) {
    // An instruction's result may start as anything.
    if (const Value *Arg = I.getOperand(Index); Use.NamesInstruction &&
                                                isa<PoisonValue>(Arg) &&
                                                Arg->getType()->isVectorTy())
      return SmallVector<Register, 2>{
          Builder.emitRaw(TargetOpcode::IMPLICIT_DEF)
              .addDef(
                  createResultReg(TLI.getRegClassFor(Use.getType(int(Index)))))
              .getReg(0)};
    return SmallVector<Register, 2>(getRegs(I.getOperand(Index)));
  };
  return Row && define(I, emitIntrinsic(Builder, *Row, Use,
                                        I.getType()->isVoidTy()
                                            ? 0
                                            : countRegisters(I.getType()),
                                        GetArgument));
}

const Instruction *FastISelWalk::selectBlock(const BasicBlock &BB) {
  startBlock(getBlock(&BB));
  LeftByTailCall = false;
  for (const Instruction &I : BB) {
    for (const DbgRecord &Record : I.getDbgRecordRange())
      selectDebugRecord(Record);
    bool IsDead = I.use_empty() && !I.isTerminator() && !I.isEHPad() &&
                  !isa<StoreInst, CallInst, AllocaInst>(I) &&
                  !I.mayHaveSideEffects();
    if (IsDead || isFoldedIntoUser(I))
      continue;

    Builder.setDebugLoc(I.getDebugLoc());
    if (I.isTerminator())
      if (auto Found = PhiConstants.find(&BB); Found != PhiConstants.end())
        for (const Use *Operand : Found->second)
          PhiConstantRegs[Operand] = getRegs(*Operand);
    if (!selectShared(I) && !fastSelectInstruction(&I) && !select(I))
      return &I;
    if (LeftByTailCall)
      break;
  }
  return nullptr;
}

/// A block waits until one that has been selected leads to it. By then, all
/// that dominate it have been.
const Instruction *FastISelWalk::selectBlocks() {
  SmallPtrSet<const BasicBlock *, 8> Waiting;
  SmallVector<const BasicBlock *, 8> Ready;
  for (const BasicBlock &Next : F) {
    if (!Next.isEntryBlock() && getBlock(&Next)->pred_empty()) {
      Waiting.insert(&Next);
      continue;
    }
    for (Ready.push_back(&Next); !Ready.empty();) {
      const BasicBlock *BB = Ready.pop_back_val();
      if (const Instruction *Failed = selectBlock(*BB))
        return Failed;
      if (!Waiting.empty())
        for (const BasicBlock *Successor : successors(BB))
          if (Waiting.erase(Successor))
            Ready.push_back(Successor);
    }
  }
  return nullptr;
}

void FastISelWalk::createBlocks() {
  FuncInfo.MBBMap.reserve(F.size());
  for (const BasicBlock &BB : F) {
    MachineBasicBlock *Block = MF->CreateMachineBasicBlock(&BB);
    FuncInfo.MBBMap[&BB] = Block;
    MF->push_back(Block);
    if (BB.hasAddressTaken())
      Block->setAddressTakenIRBlock(const_cast<BasicBlock *>(&BB));
    if (isa<PHINode>(BB.front()))
      Joins.push_back(&BB);
    for (const PHINode &Phi : BB.phis()) {
      for (const Use &Operand : Phi.incoming_values()) {
        const auto *Alloca = dyn_cast<AllocaInst>(Operand);
        if (isa<Constant>(Operand) || (Alloca && Alloca->isStaticAlloca()))
          PhiConstants[Phi.getIncomingBlock(Operand)].push_back(&Operand);
      }
    }
  }
}

const Instruction *FastISelWalk::selectFunction() {
  createBlocks();
  // A variable may be declared before its slot is reached.
  for (const Instruction &I : F.getEntryBlock()) {
    const auto *Alloca = dyn_cast<AllocaInst>(&I);
    if (!Alloca || !Alloca->isStaticAlloca())
      continue;
    uint64_t Size = std::max<uint64_t>(*Alloca->getAllocationSize(DL), 1);
    FuncInfo.StaticAllocaMap[Alloca] = MFI.CreateStackObject(
        Size, Alloca->getAlign(), /*isSpillSlot=*/false, Alloca);
  }
  startBlock(&MF->front());
  selectFormals();

  if (const Instruction *Failed = selectBlocks())
    return Failed;
  for (const BasicBlock *BB : Joins)
    completePhis(*BB);
  return nullptr;
}
