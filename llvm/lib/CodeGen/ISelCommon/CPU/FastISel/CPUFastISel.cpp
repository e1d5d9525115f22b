// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Hands each instruction to its subject. Constants and debug records.

#include "llvm/CodeGen/ISelCommon/CPU/CPUFastISel.h"
#include "../../IR/Prepare.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/CPU/CPUTargetLowering.h"
#include "llvm/CodeGen/ISelCommon/CPU/FunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

static MachineEmitter &getEmitter(MachineFunction &MF) {
  return MF.getInfo<FunctionInfo>()->getEmitter(MF);
}

CPUFastISel::CPUFastISel(FunctionLoweringInfo &FuncInfo)
    : FastISelWalk(FuncInfo, getEmitter(*FuncInfo.MF)),
      Emitter(getEmitter(*MF)), Lowering(CPUTargetLowering::get(*MF)) {}

Register CPUFastISel::materializeAddress(const Constant *C) {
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

APInt isel::getConstantBits(const Constant &C, const DataLayout &DL) {
  if (const auto *Int = dyn_cast<ConstantInt>(&C))
    return Int->getValue();
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return Float->getValue().bitcastToAPInt();
  Type *Ty = C.getType();
  APInt Bits(Ty->getPrimitiveSizeInBits(), 0);
  for (unsigned I = 0; Ty->isVectorTy() && I != countMembers(Ty); ++I)
    Bits.insertBits(getConstantBits(*C.getAggregateElement(I), DL),
                    (DL.isBigEndian() ? countMembers(Ty) - 1 - I : I) *
                        Ty->getScalarSizeInBits());
  return Bits;
}

CPUFastISel::Registers CPUFastISel::reorderWords(Type *Ty, Registers Regs) {
  if (DL.isLittleEndian() || Regs.size() < 2)
    return Regs;
  SmallVector<EVT, 4> Leaves;
  ComputeValueVTs(TLI, DL, Ty, Leaves);
  SmallVector<Register, 4> Result;
  for (EVT Leaf : Leaves)
    append_range(Result, reverse(Regs.slice(
                             Result.size(),
                             TLI.getNumRegisters(Ty->getContext(), Leaf))));
  return keep(Result);
}

void CPUFastISel::materialize(const Constant *C,
                              SmallVectorImpl<Register> &Regs) {
  Type *Ty = C->getType();
  if (Ty->isPointerTy() && !isa<UndefValue, ConstantPointerNull>(C)) {
    Regs.push_back(materializeAddress(C));
    return;
  }
  MVT VT = getRegisterVT(Ty);
  if (VT.isVector()) {
    Regs.push_back(Emitter.emitVectorConstant(VT, getConstantBits(*C, DL)));
    return;
  }
  uint64_t Bits = getConstantBits(*C, DL).getZExtValue();
  for (unsigned Low = 0; Low < getValueVT(Ty).getSizeInBits();
       Low += VT.getSizeInBits())
    Regs.push_back(Emitter.emitConstant(VT, Bits >> Low));
}

static bool isScaling(const Instruction &I) {
  return I.getOpcode() == Instruction::Mul && I.getType()->isIntegerTy(32) &&
         any_of(I.operand_values(), IsaPred<ConstantInt>);
}

bool CPUFastISel::isFoldedIntoUser(const Instruction &I) const {
  if (!(isa<CmpInst, GetElementPtrInst>(I) || isScaling(I)) || !I.hasOneUse())
    return false;
  const Use &Only = *I.use_begin();
  const auto *User = cast<Instruction>(Only.getUser());
  if (User->getParent() != I.getParent())
    return false;
  if (I.isBinaryOp())
    return isa<GetElementPtrInst>(User);
  if (isa<CmpInst>(I))
    return isa<BranchInst, SelectInst>(User) && Only.getOperandNo() == 0;
  return isa<LoadInst, GetElementPtrInst>(User) ||
         (isa<StoreInst>(User) && Only.getOperandNo() == 1);
}

bool CPUFastISel::select(const Instruction &I) {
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
  case Instruction::ICmp:
  case Instruction::FCmp:
    return define(I,
                  Emitter.emitBoolean(emitComparison(cast<CmpInst>(I), false)));
  case Instruction::Select:
    return selectSelect(cast<SelectInst>(I));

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

void CPUFastISel::describeVariable(const Value *V, DILocalVariable *Variable,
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

void CPUFastISel::selectDebugRecord(const DbgRecord &Record) {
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
