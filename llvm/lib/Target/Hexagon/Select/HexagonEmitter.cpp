// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, addresses, accesses, conditions and control flow for FastISel and
// GlobalISel. An extender lets nearly every immediate take any value.

#include "Select/HexagonEmitter.h"
#include "HexagonSubtarget.h"
#include "llvm/CodeGen/ISelCommon/Select/SymbolAccess.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::Hexagon;
using namespace llvm::isel;

Register HexagonEmitter::emitConstant(MVT VT, uint64_t Bits) {
  auto [Opcode, Imm] = getConstantMove(VT, Bits);
  return emit(Opcode).imm(Imm).def();
}

// Of HVX's constants, only the undefined ones reach a selector.
Register HexagonEmitter::emitVectorConstant(MVT VT, const APInt &Bits) {
  if (VT.getVectorNumElements() <= 8)
    return MachineEmitter::emitVectorConstant(VT, Bits);
  if (!Bits.isZero())
    report_fatal_error("a constant of HVX's has not been lowered");
  return emit(IMPLICIT_DEF)
      .def(MRI.createVirtualRegister(TLI.getRegClassFor(VT)));
}

Register HexagonEmitter::emitSymbol(const MachineOperand &Symbol) {
  SymbolAccess Access = getSymbolAccess(
      Symbol.isGlobal() ? Symbol.getGlobal() : nullptr, MF.getTarget());
  MachineOperand Op = Symbol;
  Op.setTargetFlags(Access);
  if (Access <= PCRelative)
    return emit(Access == Absolute ? TFRI : ADDPC).add(Op).def();
  Op.setOffset(0);
  Register Result = emit(ADDRESS).add(Op).def();
  if (Access == ThreadDescriptor)
    Result = emitThreadLocalCall(Result);
  return emitAddress(Address::ofRegister(Result, Symbol.getOffset()));
}

bool HexagonEmitter::isAbsolute(const GlobalValue &Global) const {
  return getSymbolAccess(&Global, MF.getTarget()) == Absolute;
}

static MachineOperand getSymbolOf(const Address &Addr) {
  return MachineOperand::CreateGA(Addr.Base.getGlobal(), int32_t(Addr.Offset));
}

Register HexagonEmitter::emitAddress(const Address &Addr) {
  Register Base;
  if (Addr.Base.isGlobal())
    Base = emitSymbol(getSymbolOf(Addr));
  else if (Addr.Base.isReg() && Addr.Base.getReg().isVirtual() && !Addr.Offset)
    Base = Addr.Base.getReg();
  else
    Base = emit(ADDi).add(Addr.Base).imm(int32_t(Addr.Offset)).def();
  if (!Addr.Index || Addr.Shift >= 32)
    return Base;
  if (Addr.Shift == 0)
    return emit(ADD).use(Base).use(Addr.Index).def();
  return emit(fitsOffset(ADDASL, Addr.Shift) ? ADDASL : ADD_ASL)
      .use(Base)
      .use(Addr.Index)
      .imm(Addr.Shift)
      .def();
}

PendingInstr HexagonEmitter::startAccess(const AccessForms &Forms,
                                         const Address &Addr) {
  if (Addr.Index && Addr.Shift > MostShift)
    return emit(Forms.Offset).use(emitAddress(Addr)).imm(0);
  if (Addr.Base.isGlobal())
    return Addr.Index ? emit(Forms.Table)
                            .use(Addr.Index)
                            .add(getSymbolOf(Addr))
                            .imm(Addr.Shift)
                      : emit(Forms.Absolute).add(getSymbolOf(Addr));
  if (!Addr.Index)
    return emit(Forms.Offset).add(Addr.Base).imm(int32_t(Addr.Offset));
  return emit(Forms.Index)
      .use(emitAddress({Addr.Base, Addr.Offset}))
      .use(Addr.Index)
      .imm(Addr.Shift);
}

PendingInstr HexagonEmitter::startVectorAccess(const Address &Addr,
                                               MachineMemOperand *Memory) {
  VectorAccess Access(Memory->isStore(), Memory->getSize().getValue(),
                      Memory->getAlign(),
                      getSubtarget<HexagonSubtarget>().getVectorBytes());
  std::optional<int64_t> Offset = Access.findOffset(Addr.Offset);
  if (!Offset || Addr.Index || Addr.Base.isGlobal())
    return emit(Access.Offset).use(emitAddress(Addr)).imm(0).mem(Memory);
  return emit(Access.Offset).add(Addr.Base).imm(*Offset).mem(Memory);
}

Register HexagonEmitter::emitLoad(MVT VT, const Address &Addr,
                                  MachineMemOperand *Memory) {
  if (VT.getSizeInBits() > 64)
    return startVectorAccess(Addr, Memory).def();
  Register Value =
      startAccess(getLoadForms(VT.getStoreSize()), Addr).mem(Memory).def();
  return VT == MVT::i1 ? emitTest(Value, false).Predicate : Value;
}

void HexagonEmitter::emitStore(MVT VT, Register Value, const Address &Addr,
                               MachineMemOperand *Memory) {
  (VT.getSizeInBits() > 64
       ? startVectorAccess(Addr, Memory)
       : startAccess(getStoreForms(VT.getStoreSize()), Addr).mem(Memory))
      .use(Value)
      .insert();
}

void HexagonEmitter::emitCopyBlock(Register To, Register From, unsigned Bytes,
                                   Align Alignment) {
  emit(Hexagon::COPY_BLOCK)
      .use(To)
      .use(From)
      .imm(Bytes)
      .imm(int64_t(Alignment.value()))
      .insert();
}

bool HexagonEmitter::isPredicate(Register Reg) const {
  return MRI.getRegClassOrNull(Reg) == &PredRegsRegClass ||
         (MRI.getType(Reg).isValid() &&
          MRI.getType(Reg).getScalarSizeInBits() == 1);
}

Register HexagonEmitter::emitExtend(Register Value, unsigned Bits,
                                    bool Signed) {
  if (isPredicate(Value))
    return emit(MUXii).use(Value).imm(Signed ? -1 : 1).imm(0).def();
  if (Bits == 16 || (Bits == 8 && Signed))
    return emit(Bits == 8 ? SXTB : Signed ? SXTH : ZXTH).use(Value).def();
  if (Signed)
    return emit(EXTRACT).use(Value).imm(Bits).imm(0).def();
  return emit(ANDi).use(Value).imm(int64_t(maxUIntN(Bits))).def();
}

Register HexagonEmitter::emitWiden(Register Word, bool Signed) {
  return Signed ? emit(SXTW).use(Word).def()
                : emit(COMBINEir).use(Word).imm(0).def();
}

RegisterPair HexagonEmitter::emitSplit(Register Value) {
  Register Low = copy(&IntRegsRegClass, Value, sub_lo);
  return {Low, copy(&IntRegsRegClass, Value, sub_hi)};
}

Register HexagonEmitter::emitJoin(Register Low, Register High) {
  return emit(COMBINE).use(High).use(Low).def();
}

Condition HexagonEmitter::emitCompare(CmpInst::Predicate Predicate, MVT VT,
                                      ArrayRef<Register> L,
                                      ArrayRef<Source> R) {
  Comparison C = getComparison(
      Predicate, VT, R[0].isImm() ? std::optional(R[0].Imm) : std::nullopt);
  MachineOperand Left = MachineOperand::CreateReg(L[0], false);
  MachineOperand Right =
      C.Imm ? MachineOperand::CreateImm(*C.Imm)
            : MachineOperand::CreateReg(materialize(R[0], VT), false);
  if (C.SwapsOperands)
    std::swap(Left, Right);
  auto Compare = [&](unsigned Opcode) {
    PendingInstr Inst = emit(Opcode).add(Left).add(Right);
    return (getForm(Opcode).find('n') < 0 ? Inst : Inst.imm(0)).def();
  };
  Register Result = Compare(C.Opcode);
  if (C.Second)
    Result = emit(POR).use(Result).use(Compare(C.Second)).def();
  return {{}, Result, C.Negated};
}

Condition HexagonEmitter::emitTest(Register Value, bool Invert) {
  return {{},
          isPredicate(Value) ? Value
                             : emit(TSTBITi).use(Value).imm(0).imm(0).def(),
          Invert};
}

Register HexagonEmitter::emitBoolean(const Condition &Cond) {
  if (!Cond.Negated)
    return Cond.Predicate;
  MachineInstr &Compare = *MRI.getVRegDef(Cond.Predicate);
  int Negation = getForm(Compare.getOpcode()).find('n');
  if (Negation < 0 || !MRI.use_empty(Cond.Predicate))
    return emit(PNOT).use(Cond.Predicate).def();
  Compare.getOperand(Negation).setImm(1);
  return Cond.Predicate;
}

Register HexagonEmitter::emitSelect(const Condition &Cond, MVT VT,
                                    Source IfTrue, Source IfFalse) {
  if (Cond.Negated)
    std::swap(IfTrue, IfFalse);
  if (IfTrue.isImm() && IfFalse.isImm() && isInt<8>(IfFalse.Imm))
    return emit(MUXii)
        .use(Cond.Predicate)
        .imm(IfTrue.Imm)
        .imm(IfFalse.Imm)
        .def();
  if (IfTrue.isImm() || IfFalse.isImm()) {
    Register Other = materialize(IfFalse.isImm() ? IfTrue : IfFalse);
    return emit(IfFalse.isImm() ? MUXri : MUXir)
        .use(Cond.Predicate)
        .use(Other)
        .imm(IfFalse.isImm() ? IfFalse.Imm : IfTrue.Imm)
        .def();
  }
  if (!isPredicateType(VT))
    return emit(VT.getSizeInBits() == 64 ? VMUX : MUX)
        .use(Cond.Predicate)
        .use(IfTrue.Reg)
        .use(IfFalse.Reg)
        .def();
  Register Taken = emit(PAND).use(IfTrue.Reg).use(Cond.Predicate).def();
  return emit(POR)
      .use(Taken)
      .use(emit(PANDN).use(IfFalse.Reg).use(Cond.Predicate).def())
      .def();
}

void HexagonEmitter::emitBranch(const Condition &Cond,
                                MachineBasicBlock *Target) {
  emit(JUMP_if)
      .block(Target)
      .use(Cond.Predicate)
      .imm(Cond.Negated)
      .imm(0)
      .imm(0)
      .insert();
}

void HexagonEmitter::emitIndirectJump(Register Target) {
  emit(JUMPR).use(Target).insert();
}

// In position-independent code, an entry counts from its table.
void HexagonEmitter::emitTableJump(Register Index, unsigned Table) {
  MachineOperand Symbol = MachineOperand::CreateJTI(Table);
  MachineMemOperand *Entry =
      MF.getMachineMemOperand(MachinePointerInfo::getJumpTable(MF),
                              MachineMemOperand::MOLoad, 4, Align(4));
  if (!MF.getTarget().isPositionIndependent())
    return emitIndirectJump(
        emit(LOADW_table).use(Index).add(Symbol).imm(2).mem(Entry).def());
  Register Base = emitSymbol(Symbol);
  Register Offset =
      emit(LOADW_index).use(Base).use(Index).imm(2).mem(Entry).def();
  emitIndirectJump(emit(ADD).use(Base).use(Offset).def());
}

void HexagonEmitter::emitFence(AtomicOrdering, SyncScope::ID Scope) {
  emit(Scope == SyncScope::SingleThread ? MEMBARRIER : BARRIER).insert();
}

Register HexagonEmitter::emitAtomicUpdate(AtomicRMWInst::BinOp Operation,
                                          Register Pointer, Register Value,
                                          MachineMemOperand *Memory) {
  return emit(Memory->getSize() == 8 ? ATOMIC_UPDATE_64 : ATOMIC_UPDATE_32)
      .use(Pointer)
      .use(Value)
      .imm(Operation)
      .mem(Memory)
      .def();
}

SmallVector<Register, 2>
HexagonEmitter::emitCompareSwap(Register Pointer, ArrayRef<Register> Expected,
                                ArrayRef<Register> Desired,
                                MachineMemOperand *Memory) {
  return {emit(Memory->getSize() == 8 ? CMP_SWAP_64 : CMP_SWAP_32)
              .use(Pointer)
              .use(Expected[0])
              .use(Desired[0])
              .mem(Memory)
              .def()};
}

std::optional<Register> HexagonEmitter::emitIntrinsic(Intrinsic::ID ID,
                                                      ArrayRef<Register> Args) {
  switch (ID) {
  case Intrinsic::trap:
    emit(TRAP).insert();
    return Register();
  case Intrinsic::debugtrap:
    emit(BREAKPOINT).insert();
    return Register();
  case Intrinsic::thread_pointer:
    return emit(THREAD_POINTER).use(UGP).def();
  case Intrinsic::start_loop_iterations:
    return Args[0];
  case Intrinsic::loop_decrement_reg:
    return emit(COUNT_DOWN).use(Args[0]).def();
  default:
    return MachineEmitter::emitIntrinsic(ID, Args);
  }
}

MachineInstrBuilder HexagonEmitter::emitCallInstr(const MachineOperand &Callee,
                                                  bool IsTail) {
  if (Callee.isReg())
    return emit(IsTail ? TAIL_JUMPR : CALLR).use(Callee.getReg()).insert();
  return emit(IsTail ? TAIL_JUMP : Hexagon::CALL).add(Callee).insert();
}

MachineInstrBuilder HexagonEmitter::emitReturnInstr() {
  return emit(RET).use(LR).insert();
}
