// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The walk over a function, the registers of values, and debug records.

#include "llvm/CodeGen/ISelCommon/FastISelBase.h"
#include "../Prepare/Prepare.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CommonTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

FastISelBase::FastISelBase(FunctionLoweringInfo &FuncInfo)
    : FastISel(FuncInfo, /*LibInfo=*/nullptr),
      Emitter(MF->getInfo<FunctionInfo>()->getEmitter(*MF)),
      Lowering(CommonTargetLowering::get(*MF)), WordVT(TLI.getPointerTy(DL)),
      F(MF->getFunction()) {}

MVT FastISelBase::getValueVT(Type *Ty) const {
  return Ty->isPointerTy() ? WordVT : MVT::getVT(Ty);
}

MVT FastISelBase::getRegisterVT(Type *Ty) const {
  return TLI.getRegisterType(getValueVT(Ty));
}

void FastISelBase::getRegisterVTs(Type *Ty, SmallVectorImpl<MVT> &VTs) const {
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

unsigned FastISelBase::countRegisters(Type *Ty) const {
  SmallVector<MVT, 4> VTs;
  getRegisterVTs(Ty, VTs);
  return VTs.size();
}

FastISelBase::Registers FastISelBase::keep(Registers Regs) {
  return Regs.copy(Storage);
}

bool FastISelBase::define(const Value &V, Registers Regs) {
  Values[&V] = keep(Regs);
  return true;
}

Register FastISelBase::materializeAddress(const Constant *C) {
  APInt Offset(WordVT.getSizeInBits(), 0);
  const Value *Base = C;
  if (const auto *GEP = dyn_cast<GEPOperator>(C)) {
    GEP->accumulateConstantOffset(DL, Offset);
    Base = GEP->getPointerOperand();
  }
  if (const auto *Block = dyn_cast<BlockAddress>(Base))
    return Emitter.emitSymbol(MachineOperand::CreateBA(Block, 0));
  if (isa<DSOLocalEquivalent, NoCFIValue>(Base))
    Base = cast<Constant>(Base)->getOperand(0);
  return Emitter.emitSymbol(
      MachineOperand::CreateGA(cast<GlobalValue>(Base), Offset.getSExtValue()));
}

static uint64_t getBits(const Constant *C) {
  uint64_t Bits = 0;
  if (Type *Ty = C->getType(); Ty->isVectorTy())
    for (unsigned I = 0; I != countMembers(Ty); ++I)
      Bits |= getBits(C->getAggregateElement(I))
              << I * Ty->getScalarSizeInBits();
  else if (const auto *Int = dyn_cast<ConstantInt>(C))
    Bits = Int->getZExtValue();
  else if (const auto *Float = dyn_cast<ConstantFP>(C))
    Bits = Float->getValue().bitcastToAPInt().getZExtValue();
  return Bits;
}

void FastISelBase::materialize(const Constant *C,
                               SmallVectorImpl<Register> &Regs) {
  Type *Ty = C->getType();
  if (Ty->isAggregateType()) {
    for (unsigned I = 0, E = countMembers(Ty); I != E; ++I)
      materialize(C->getAggregateElement(I), Regs);
    return;
  }
  if (Ty->isPointerTy() && !isa<UndefValue, ConstantPointerNull>(C)) {
    Regs.push_back(materializeAddress(C));
    return;
  }
  uint64_t Bits = getBits(C);
  MVT VT = getRegisterVT(Ty);
  for (unsigned Low = 0; Low < getValueVT(Ty).getSizeInBits();
       Low += VT.getSizeInBits())
    Regs.push_back(Emitter.emitConstant(VT, Bits >> Low));
}

// Constants and stack addresses are made anew at each use. That keeps their
// live ranges short, and MachineCSE merges them when optimizing.
FastISelBase::Registers FastISelBase::getRegs(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V)) {
    SmallVector<Register, 2> Regs;
    materialize(C, Regs);
    return keep(Regs);
  }
  if (auto Found = Values.find(V); Found != Values.end())
    return Found->second;
  return keep(Emitter.emitAddress(computeAddress(V)));
}

/// Whether the only user of \p I selects it, as a condition or an address.
bool FastISelBase::isFoldedIntoUser(const Instruction &I) {
  if (!isa<CmpInst, GetElementPtrInst>(I) || !I.hasOneUse())
    return false;
  const Use &Only = *I.use_begin();
  const auto *User = cast<Instruction>(Only.getUser());
  if (User->getParent() != I.getParent())
    return false;
  if (isa<CmpInst>(I))
    return isa<BranchInst, SelectInst>(User) && Only.getOperandNo() == 0;
  return isa<LoadInst, GetElementPtrInst>(User) ||
         (isa<StoreInst>(User) && Only.getOperandNo() == 1);
}

bool FastISelBase::select(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
    return selectLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return selectStore(cast<StoreInst>(I));
  case Instruction::Alloca:
    return selectAlloca(cast<AllocaInst>(I));
  case Instruction::GetElementPtr:
    return define(I, Emitter.emitAddress(computeAddress(&I)));
  case Instruction::Fence:
    Emitter.emitFence(cast<FenceInst>(I).getOrdering(),
                      cast<FenceInst>(I).getSyncScopeID());
    return true;
  case Instruction::AtomicRMW:
    return selectAtomicUpdate(cast<AtomicRMWInst>(I));
  case Instruction::AtomicCmpXchg:
    return selectCompareSwap(cast<AtomicCmpXchgInst>(I));

  case Instruction::ZExt:
  case Instruction::SExt:
    return selectExtension(cast<CastInst>(I));
  case Instruction::Trunc:
  case Instruction::BitCast:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::AddrSpaceCast:
    return selectReinterpret(cast<CastInst>(I));
  case Instruction::FNeg:
    return selectUnary(I, ISD::FNEG);
  case Instruction::Freeze:
    return define(I, getRegs(I.getOperand(0)));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return define(I,
                  Emitter.emitBoolean(emitComparison(cast<CmpInst>(I), false)));
  case Instruction::Select:
    return selectSelect(cast<SelectInst>(I));
  case Instruction::ExtractValue:
    return selectMember(I, cast<ExtractValueInst>(I).getIndices());
  case Instruction::InsertValue:
    return selectMember(I, cast<InsertValueInst>(I).getIndices());

  case Instruction::PHI:
    return selectPhi(cast<PHINode>(I));
  case Instruction::Br:
    return selectBranch(cast<BranchInst>(I));
  case Instruction::Switch:
    return selectSwitch(cast<SwitchInst>(I));
  case Instruction::IndirectBr:
    return selectIndirectBranch(cast<IndirectBrInst>(I));
  case Instruction::Unreachable:
    return !TM.Options.TrapUnreachable ||
           Emitter.emitIntrinsic(Intrinsic::trap, {});

  case Instruction::Ret:
    return selectReturn(cast<ReturnInst>(I));
  case Instruction::Call:
    return selectCallSite(cast<CallBase>(I));
  case Instruction::Invoke:
    return selectInvoke(cast<InvokeInst>(I));
  case Instruction::LandingPad:
    return selectLandingPad(cast<LandingPadInst>(I));
  default:
    if (I.isCast())
      return selectUnary(I, TLI.InstructionOpcodeToISD(I.getOpcode()));
    return I.isBinaryOp() && selectBinary(cast<BinaryOperator>(I));
  }
}

void FastISelBase::describeVariable(const Value *V, DILocalVariable *Variable,
                                    DIExpression *Expr, const DebugLoc &Loc,
                                    bool IsAddress) {
  if (IsAddress && V) {
    const auto *Arg = dyn_cast<Argument>(V);
    auto Slot = FuncInfo.StaticAllocaMap.find(dyn_cast<AllocaInst>(V));
    if (Slot != FuncInfo.StaticAllocaMap.end())
      return MF->setVariableDbgInfo(Variable, Expr, Slot->second, Loc);
    if (Arg && Arg->hasByValAttr())
      return MF->setVariableDbgInfo(Variable, Expr,
                                    FuncInfo.getArgumentFrameIndex(Arg), Loc);
  }
  Registers Regs = Values.lookup(V);
  if (Regs.empty() || V->getType()->isAggregateType()) {
    if (!IsAddress && (!Regs.empty() || !lowerDbgValue(V, Expr, Variable, Loc)))
      lowerDbgValue(nullptr, Expr, Variable, Loc);
    return;
  }
  unsigned Bits = getRegisterVT(V->getType()).getSizeInBits();
  uint64_t Size = Expr->getFragmentInfo()
                      ? Expr->getFragmentInfo()->SizeInBits
                      : Variable->getSizeInBits().value_or(0);
  if (Regs.size() > 1 && Size != Bits * Regs.size())
    Regs = Regs.take_front(Size <= Bits);
  for (auto [I, Reg] : enumerate(Regs))
    if (std::optional<DIExpression *> Piece =
            Regs.size() == 1
                ? Expr
                : DIExpression::createFragmentExpression(Expr, I * Bits, Bits))
      BuildMI(*FuncInfo.MBB, FuncInfo.InsertPt, Loc,
              TII.get(TargetOpcode::DBG_VALUE), IsAddress, Reg, Variable,
              *Piece);
}

void FastISelBase::selectDebugRecord(const DbgRecord &Record) {
  if (const auto *Label = dyn_cast<DbgLabelRecord>(&Record)) {
    BuildMI(FuncInfo.MBB, Label->getDebugLoc(),
            TII.get(TargetOpcode::DBG_LABEL))
        .addMetadata(Label->getLabel());
    return;
  }
  const auto &Variable = cast<DbgVariableRecord>(Record);
  describeVariable(
      Variable.hasArgList() ? nullptr : Variable.getVariableLocationOp(0),
      Variable.getVariable(), Variable.getExpression(), Variable.getDebugLoc(),
      Variable.getType() == DbgVariableRecord::LocationType::Declare);
}

void FastISelBase::startBlock(MachineBasicBlock *Block) {
  FuncInfo.MBB = Block;
  FuncInfo.InsertPt = Block->end();
  Emitter.setInsertPoint(*Block, Block->end());
}

const Instruction *FastISelBase::selectBlock(const BasicBlock &BB) {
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

    Emitter.setDebugLoc(I.getDebugLoc());
    if (I.isTerminator())
      if (auto Found = PhiConstants.find(&BB); Found != PhiConstants.end())
        for (const Use *Operand : Found->second)
          PhiConstantRegs[Operand] = getRegs(*Operand);
    if (!fastSelectInstruction(&I) && !select(I))
      return &I;
    if (LeftByTailCall)
      break;
  }
  return nullptr;
}

void FastISelBase::createBlocks() {
  for (const BasicBlock &BB : F) {
    MachineBasicBlock *Block = MF->CreateMachineBasicBlock(&BB);
    FuncInfo.MBBMap[&BB] = Block;
    MF->push_back(Block);
    if (BB.hasAddressTaken())
      Block->setAddressTakenIRBlock(const_cast<BasicBlock *>(&BB));
    for (const PHINode &Phi : BB.phis()) {
      for (const Use &Operand : Phi.incoming_values()) {
        const auto *Alloca = dyn_cast<AllocaInst>(Operand);
        if (isa<Constant>(Operand) || (Alloca && Alloca->isStaticAlloca()))
          PhiConstants[Phi.getIncomingBlock(Operand)].push_back(&Operand);
      }
    }
  }
}

const Instruction *FastISelBase::selectFunction() {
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

  ReversePostOrderTraversal<const Function *> Order(&F);
  for (const BasicBlock *BB : Order)
    if (const Instruction *Failed = selectBlock(*BB))
      return Failed;
  for (const BasicBlock *BB : Order)
    if (isa<PHINode>(BB->front()))
      completePhis(*BB);
  return nullptr;
}
