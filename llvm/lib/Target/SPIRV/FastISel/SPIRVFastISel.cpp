// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// SPIR-V's FastISel, on the shared walk. Every scalar and vector is one
// register. Arithmetic and conversions come from the imported patterns.

#include "SPIRV.h"
#include "SPIRVSubtarget.h"
#include "Select/SPIRVSelectionRules.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/ISelCommon/Select/FastISelWalk.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;

namespace {

class SPIRVFastISel final : public isel::FastISelWalk {
public:
  explicit SPIRVFastISel(FunctionLoweringInfo &Info)
      : FastISelWalk(Info, Emitter), Emitter(*Info.MF) {}

private:
  void selectFormals() override;
  bool select(const Instruction &I) override;
  void materialize(const Constant *C, SmallVectorImpl<Register> &Regs) override;
  Register materializePointer(const Value *V) override;
  void selectDebugRecord(const DbgRecord &Record) override;

  Register create(MVT VT) { return createResultReg(TLI.getRegClassFor(VT)); }
  Register create(Type *Ty) { return create(getValueVT(Ty)); }
  Register emitConstant(MVT VT, uint64_t Bits) {
    return Emitter.emit(SPIRV::CONSTANT).imm(Bits).def(create(VT));
  }
  Register emitUnary(unsigned Node, MVT From, MVT To, Register Value);
  Register emitBinary(unsigned Node, MVT VT, Register L, Register R);
  Register resize(const Value *V, MVT To, bool Signed);
  SPIRV::Emitter::Lane getLane(const Instruction &I);
  MachineMemOperand *describeAccess(const Instruction &I, const Value *Pointer,
                                    Type *Ty, Align Alignment,
                                    AtomicOrdering Ordering,
                                    AtomicOrdering OnFailure = {});

  Register compute(const Instruction &I);
  Register selectCast(const CastInst &I);
  Register selectAddress(const GEPOperator &I);
  bool selectChoice(const SelectInst &I);
  bool selectStore(const StoreInst &I);
  bool selectCompareSwap(const AtomicCmpXchgInst &I);
  bool selectDirectCall(const CallInst &I);
  bool selectJump(const Instruction &I);

  // A pattern names the class of all integers or all floats.
  Register fastEmitInst_r(unsigned Opcode, const TargetRegisterClass *,
                          Register A) {
    return Emitter.emit(Opcode).use(A).def(create(PatternVT));
  }
  Register fastEmitInst_rr(unsigned Opcode, const TargetRegisterClass *,
                           Register A, Register B) {
    return Emitter.emit(Opcode).use(A).use(B).def(create(PatternVT));
  }

#include "SPIRVGenFastISel.inc"

  SPIRV::Emitter Emitter;
  /// The type of the result of the pattern that is being emitted.
  MVT PatternVT;
};

} // namespace

std::unique_ptr<isel::FastISelWalk>
SPIRV::createFastISel(FunctionLoweringInfo &Info) {
  return std::make_unique<SPIRVFastISel>(Info);
}

void SPIRVFastISel::selectFormals() {
  int64_t Index = 0;
  for (const Argument &Arg : F.args()) {
    SmallVector<MVT, 2> VTs;
    getRegisterVTs(Arg.getType(), VTs);
    SmallVector<Register, 2> Regs;
    for (MVT VT : VTs)
      Regs.push_back(
          Emitter.emit(SPIRV::ARGUMENT).imm(Index++).def(create(VT)));
    define(Arg, Regs);
  }
}

void SPIRVFastISel::materialize(const Constant *C,
                                SmallVectorImpl<Register> &Regs) {
  MVT VT = getValueVT(C->getType());
  if (isa<UndefValue>(C)) {
    Regs.push_back(Emitter.emit(SPIRV::IMPLICIT_DEF).def(create(VT)));
  } else if (VT.isVector()) {
    SmallVector<Register, 4> Lanes;
    for (unsigned I = 0; I != VT.getVectorNumElements(); ++I)
      materialize(C->getAggregateElement(I), Lanes);
    Regs.push_back(Emitter.emitVector(create(VT), Lanes));
  } else if (const auto *Global = dyn_cast<GlobalValue>(C)) {
    Regs.push_back(Emitter.emit(SPIRV::SYMBOL)
                       .add(MachineOperand::CreateGA(Global, 0))
                       .def(create(VT)));
  } else if (isa<ConstantExpr>(C)) {
    Regs.push_back(selectAddress(*cast<GEPOperator>(C)));
  } else if (const auto *Float = dyn_cast<ConstantFP>(C)) {
    Regs.push_back(
        emitConstant(VT, Float->getValue().bitcastToAPInt().getZExtValue()));
  } else {
    Regs.push_back(emitConstant(
        VT, C->isNullValue() ? 0 : cast<ConstantInt>(C)->getZExtValue()));
  }
}

Register SPIRVFastISel::materializePointer(const Value *V) {
  int Index = FuncInfo.StaticAllocaMap.lookup(cast<AllocaInst>(V));
  return Emitter.emit(SPIRV::SLOT)
      .add(MachineOperand::CreateFI(Index))
      .def(create(WordVT));
}

Register SPIRVFastISel::emitUnary(unsigned Node, MVT From, MVT To,
                                  Register Value) {
  PatternVT = To;
  return fastEmit_r(From, To, Node, Value);
}

Register SPIRVFastISel::emitBinary(unsigned Node, MVT VT, Register L,
                                   Register R) {
  PatternVT = VT;
  return fastEmit_rr(VT, VT, Node, L, R);
}

Register SPIRVFastISel::resize(const Value *V, MVT To, bool Signed) {
  MVT From = getValueVT(V->getType());
  if (From == To)
    return getReg(V);
  unsigned Node = From.bitsGT(To) ? ISD::TRUNCATE
                  : Signed        ? ISD::SIGN_EXTEND
                                  : ISD::ZERO_EXTEND;
  return emitUnary(Node, From, To, getReg(V));
}

Register SPIRVFastISel::selectCast(const CastInst &I) {
  const Value *Source = I.getOperand(0);
  MVT From = getValueVT(I.getSrcTy()), To = getValueVT(I.getType());
  if (From == To || isa<PtrToIntInst, IntToPtrInst>(I))
    return resize(Source, To, /*Signed=*/false);
  if (isa<BitCastInst>(I))
    return Emitter.emit(SPIRV::OpBitcast).use(getReg(Source)).def(create(To));
  return emitUnary(TLI.InstructionOpcodeToISD(I.getOpcode()), From, To,
                   getReg(Source));
}

Register SPIRVFastISel::selectAddress(const GEPOperator &I) {
  Register Address = getReg(I.getPointerOperand());
  uint64_t Offset = 0;
  for (auto It = gep_type_begin(I), End = gep_type_end(I); It != End; ++It) {
    const auto *Known = dyn_cast<ConstantInt>(It.getOperand());
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Offset +=
          DL.getStructLayout(Struct)->getElementOffset(Known->getZExtValue());
      continue;
    }
    uint64_t Stride = It.getSequentialElementStride(DL);
    if (Known) {
      Offset += Known->getSExtValue() * Stride;
      continue;
    }
    Register Index = resize(It.getOperand(), WordVT, /*Signed=*/true);
    if (Stride != 1)
      Index = emitBinary(ISD::MUL, WordVT, Index, emitConstant(WordVT, Stride));
    Address = emitBinary(ISD::ADD, WordVT, Address, Index);
  }
  return Offset ? emitBinary(ISD::ADD, WordVT, Address,
                             emitConstant(WordVT, Offset))
                : Address;
}

SPIRV::Emitter::Lane SPIRVFastISel::getLane(const Instruction &I) {
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  const auto *Known = dyn_cast<ConstantInt>(Index);
  if (Known &&
      Known->getValue().ult(
          getValueVT(I.getOperand(0)->getType()).getVectorNumElements()))
    return Known->getZExtValue();
  return resize(Index, MVT::i32, /*Signed=*/false);
}

MachineMemOperand *SPIRVFastISel::describeAccess(const Instruction &I,
                                                 const Value *Pointer, Type *Ty,
                                                 Align Alignment,
                                                 AtomicOrdering Ordering,
                                                 AtomicOrdering OnFailure) {
  using Memory = MachineMemOperand;
  return MF->getMachineMemOperand(
      MachinePointerInfo(Pointer),
      (isa<StoreInst>(I) ? Memory::MONone : Memory::MOLoad) |
          (isa<LoadInst>(I) ? Memory::MONone : Memory::MOStore) |
          (I.isVolatile() ? Memory::MOVolatile : Memory::MONone),
      LLT::scalar(getValueVT(Ty).getSizeInBits()), Alignment, AAMDNodes(),
      nullptr, getAtomicSyncScopeID(&I).value_or(SyncScope::System), Ordering,
      OnFailure);
}

bool SPIRVFastISel::selectStore(const StoreInst &I) {
  const Value *Pointer = I.getPointerOperand(), *V = I.getValueOperand();
  Emitter.emit(I.isAtomic() ? SPIRV::OpAtomicStore : SPIRV::OpStore)
      .use(getReg(Pointer))
      .use(getReg(V))
      .mem(describeAccess(I, Pointer, V->getType(), I.getAlign(),
                          I.getOrdering()))
      .insert();
  return true;
}

bool SPIRVFastISel::selectCompareSwap(const AtomicCmpXchgInst &I) {
  const Value *Pointer = I.getPointerOperand();
  Type *Ty = I.getCompareOperand()->getType();
  Register Expected = getReg(I.getCompareOperand());
  Register Old =
      Emitter.emit(SPIRV::OpAtomicCompareExchange)
          .use(getReg(Pointer))
          .use(getReg(I.getNewValOperand()))
          .use(Expected)
          .mem(describeAccess(I, Pointer, Ty, I.getAlign(),
                              I.getSuccessOrdering(), I.getFailureOrdering()))
          .def(create(Ty));
  return define(I, {Old, Emitter.emitCompare(create(MVT::i1), CmpInst::ICMP_EQ,
                                             Old, Expected)});
}

bool SPIRVFastISel::selectChoice(const SelectInst &I) {
  Register Which = getReg(I.getCondition());
  Registers IfTrue = getRegs(I.getTrueValue()),
            IfFalse = getRegs(I.getFalseValue());
  SmallVector<Register, 2> Result;
  for (auto [T, E] : zip_equal(IfTrue, IfFalse))
    Result.push_back(Emitter.emit(SPIRV::OpSelect)
                         .use(Which)
                         .use(T)
                         .use(E)
                         .def(MRI.cloneVirtualRegister(T)));
  return define(I, Result);
}

bool SPIRVFastISel::selectDirectCall(const CallInst &I) {
  const Function *Callee = I.getCalledFunction();
  if (Callee->getIntrinsicID() == Intrinsic::ctpop) {
    MVT VT = getValueVT(I.getType());
    return define(I, emitUnary(ISD::CTPOP, VT, VT, getReg(I.getArgOperand(0))));
  }
  if (Callee->isIntrinsic())
    return I.isDebugOrPseudoInst();
  diagnoseDontCall(I);
  SmallVector<Register, 8> Args;
  for (const Value *Arg : I.args())
    append_range(Args, getRegs(Arg));
  bool HasResult = !I.getType()->isVoidTy() && !I.getType()->isAggregateType();
  Register Result = HasResult ? create(I.getType()) : Register();
  Emitter.emitCall(Result, Callee, Args);
  return define(I, Registers(&Result, HasResult));
}

bool SPIRVFastISel::selectJump(const Instruction &I) {
  for (const BasicBlock *Target : successors(&I))
    link(getBlock(Target));
  if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    const Value *Key = Switch->getCondition();
    MVT VT =
        Key->getType()->isIntegerTy(1) ? MVT::i32 : getValueVT(Key->getType());
    MachineInstrBuilder Jump = Emitter.emit(SPIRV::OpSwitch)
                                   .use(resize(Key, VT, /*Signed=*/false))
                                   .block(getBlock(Switch->getDefaultDest()))
                                   .insert();
    for (SwitchInst::ConstCaseHandle Case : Switch->cases())
      Jump.addImm(Case.getCaseValue()->getZExtValue())
          .addMBB(getBlock(Case.getCaseSuccessor()));
    return true;
  }
  const auto &Branch = cast<BranchInst>(I);
  if (Branch.isConditional())
    Emitter.emit(SPIRV::BRANCH_IF)
        .use(getReg(Branch.getCondition()))
        .block(getBlock(I.getSuccessor(0)))
        .insert();
  Emitter.emit(SPIRV::OpBranch)
      .block(getBlock(I.getSuccessor(Branch.isConditional())))
      .insert();
  return true;
}

/// Selects an instruction whose result is one register, or returns none.
Register SPIRVFastISel::compute(const Instruction &I) {
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return selectCast(*Cast);
  if (const auto *Address = dyn_cast<GEPOperator>(&I))
    return selectAddress(*Address);
  if (isa<AllocaInst>(I))
    return materializePointer(&I);

  const Value *First = I.getOperand(0);
  MVT VT = getValueVT(I.getType());
  Register A = getReg(First);
  auto Second = [&] { return getReg(I.getOperand(1)); };
  switch (I.getOpcode()) {
  case Instruction::Load: {
    const auto &Load = cast<LoadInst>(I);
    return Emitter.emit(I.isAtomic() ? SPIRV::OpAtomicLoad : SPIRV::OpLoad)
        .use(A)
        .mem(describeAccess(I, First, I.getType(), Load.getAlign(),
                            Load.getOrdering()))
        .def(create(VT));
  }
  case Instruction::AtomicRMW: {
    const auto &RMW = cast<AtomicRMWInst>(I);
    return Emitter
        .emit(SPIRV::findAtomicUpdate(&SPIRV::AtomicUpdate::Operation,
                                      RMW.getOperation())
                  ->Opcode)
        .use(A)
        .use(Second())
        .mem(describeAccess(I, First, I.getType(), RMW.getAlign(),
                            RMW.getOrdering()))
        .def(create(VT));
  }
  case Instruction::FNeg:
    return emitUnary(ISD::FNEG, VT, VT, A);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Emitter.emitCompare(create(VT), cast<CmpInst>(I).getPredicate(), A,
                               Second());
  case Instruction::ExtractElement:
    return Emitter.emitExtract(create(VT), A, getLane(I));
  case Instruction::InsertElement: {
    Register Value = Second();
    SPIRV::Emitter::Lane Which = getLane(I);
    return Emitter.emitInsert(create(VT), A, Value, Which);
  }
  case Instruction::ShuffleVector: {
    Register B = Second();
    return Emitter.emitShuffle(create(VT), A, B,
                               cast<ShuffleVectorInst>(I).getShuffleMask());
  }
  default:
    if (!I.isBinaryOp())
      return {};
    Register Result =
        emitBinary(TLI.InstructionOpcodeToISD(I.getOpcode()), VT, A, Second());
    if (Result)
      FuncInfo.MBB->back().copyIRFlags(I);
    return Result;
  }
}

void SPIRVFastISel::selectDebugRecord(const DbgRecord &Record) {
  const auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
  if (!Variable)
    return;
  const Value *V =
      Variable->hasArgList() ? nullptr : Variable->getVariableLocationOp(0);
  if (Variable->getType() == DbgVariableRecord::LocationType::Declare) {
    if (auto Slot =
            FuncInfo.StaticAllocaMap.find(dyn_cast_or_null<AllocaInst>(V));
        Slot != FuncInfo.StaticAllocaMap.end())
      MF->setVariableDbgInfo(Variable->getVariable(), Variable->getExpression(),
                             Slot->second, Record.getDebugLoc());
    return;
  }
  // A value that is not at hand still ends the one before.
  Registers Regs = Values.lookup(V);
  BuildMI(
      *FuncInfo.MBB, FuncInfo.InsertPt, Record.getDebugLoc(),
      TII.get(TargetOpcode::DBG_VALUE),
      /*IsIndirect=*/false, Regs.size() == 1 ? Regs[0] : Register(),
      Variable->getVariable(),
      V ? Variable->getExpression()
        : DIExpression::convertToUndefExpression(Variable->getExpression()));
}

bool SPIRVFastISel::select(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Store:
    return selectStore(cast<StoreInst>(I));
  case Instruction::AtomicCmpXchg:
    return selectCompareSwap(cast<AtomicCmpXchgInst>(I));
  case Instruction::Fence:
    return Emitter.emit(SPIRV::FENCE)
        .imm(int64_t(cast<FenceInst>(I).getOrdering()))
        .imm(cast<FenceInst>(I).getSyncScopeID())
        .insert();
  case Instruction::Select:
    return selectChoice(cast<SelectInst>(I));
  case Instruction::PHI:
    return selectPhi(cast<PHINode>(I));
  case Instruction::Br:
  case Instruction::Switch:
    return selectJump(I);
  case Instruction::Unreachable:
    return true;
  case Instruction::Ret:
    Emitter.emitReturn(I.getNumOperands() ? getRegs(I.getOperand(0))
                                          : Registers());
    return true;
  case Instruction::Call:
    return selectDirectCall(cast<CallInst>(I));
  default:
    Register Result = compute(I);
    return Result && define(I, Result);
  }
}
