// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Constants, addresses, loads, stores and atomics for FastISel and GlobalISel.

#include "ARMSubtarget.h"
#include "Select/ARMEmitter.h"
#include "Select/ARMVectorSelector.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::isel;

Register ARMEmitter::emitConstant(MVT VT, uint64_t Bits) {
  ARM::ImmForm Move = ARM::getConstantMove(VT, Bits, ST);
  return emit(Move.Opcode).imm(Move.Imm).def();
}

Register ARMEmitter::emitVectorConstant(MVT VT, const APInt &Bits) {
  return ARM::MachineVectorSelector(*this).constant(VT, Bits);
}

Register ARMEmitter::addOffset(Register Base, int64_t Offset) {
  if (Offset == 0)
    return Base.isVirtual() ? Base : copy(&ARM::GPRRegClass, Base);
  if (Offset < 0)
    return startBinary(ARM::SUBri, ARM::SUBrr, Base, Source::constant(-Offset))
        .def();
  return startBinary(ARM::ADDri, ARM::ADDrr, Base, Source::constant(Offset))
      .def();
}

Register ARMEmitter::emitSymbol(const MachineOperand &Symbol) {
  isel::SymbolAccess Access = ARM::getSymbolAccess(
      Symbol.isGlobal() ? Symbol.getGlobal() : nullptr, MF);
  // movw and movt hold 16 bits of addend, some of which pc takes. Thumb-1's
  // moves hold less.
  bool Folds = Access <= isel::PCRelative && isInt<15>(Symbol.getOffset()) &&
               !(ST.isThumb1() && ST.isExecuteOnly());
  MachineOperand Op = Symbol;
  Op.setTargetFlags(Access);
  Op.setOffset(Folds ? Symbol.getOffset() : 0);
  Register Result = emit(ST.isThumb1() ? ARM::tSYM : ARM::MOVsym).add(Op).def();

  if (Access == isel::ThreadDescriptor) {
    Result = emitThreadLocalCall(Result);
  } else if (Access >= isel::ThreadOffset) {
    Result = emitAddress({MachineOperand::CreateReg(Result, false), 0,
                          emit(ARM::READ_TP).def()});
  }
  return addOffset(Result, Symbol.getOffset() - Op.getOffset());
}

Register ARMEmitter::emitAddress(const Address &Addr) {
  Register Base = Addr.Base.isFI()
                      ? emit(ARM::ADDri).add(Addr.Base).imm(Addr.Offset).def()
                      : addOffset(Addr.Base.getReg(), Addr.Offset);
  if (!Addr.Index)
    return Base;
  if (Addr.Shift == 0)
    return emit(ARM::ADDrr).use(Base).use(Addr.Index).def();
  if (Addr.Shift >= 32)
    return Base;
  return emit(ARM::ADDrsi)
      .use(Base)
      .use(Addr.Index)
      .imm(ARM::LSL)
      .imm(Addr.Shift)
      .def();
}

PendingInstr ARMEmitter::startAccess(MVT VT, Register Stored, Address Addr,
                                     Align Alignment) {
  const ARM::AccessForms &Forms =
      VT.isVector() && ST.hasMVE() ? ARM::getBeatForms(!Stored, Alignment)
      : VT.isVector()              ? ARM::getVectorForms(VT, !Stored, Alignment)
      : Stored                     ? ARM::getStoreForms(VT)
                                   : ARM::getLoadForms(VT);
  auto Start = [&](unsigned Opcode) {
    PendingInstr Access = emit(Opcode);
    return Stored ? Access.use(Stored) : Access;
  };
  ARM::AddrMode Offsets = ST.getOffsets(Forms.Mode);
  bool HasShift = Forms.Mode == ARM::AddrMode::Imm12;
  if (Addr.Index && Forms.Index &&
      Addr.Shift <= (HasShift ? ST.getLargestIndexShift() : 0)) {
    Register Base = emitAddress({Addr.Base, Addr.Offset});
    PendingInstr Access = Start(Forms.Index).use(Base).use(Addr.Index);
    return HasShift ? Access.imm(Addr.Shift) : Access;
  }
  // A slot's offset is fitted when the frame is laid out.
  if (Addr.Index ||
      (Addr.Base.isReg() && !ARM::isValidOffset(Offsets, Addr.Offset))) {
    int64_t Folded = ARM::getFoldableOffset(Offsets, Addr.Offset);
    Addr = Address::ofRegister(emitAddress(Addr + -Folded), Folded);
  }
  return Start(Forms.Offset).add(Addr.Base).imm(Addr.Offset);
}

static bool isOrdered(const MachineMemOperand *Memory) {
  return Memory && isStrongerThanMonotonic(Memory->getSuccessOrdering());
}

// An access keeps its ordering only where no fence has taken that over.
PendingInstr ARMEmitter::startAccess(MVT VT, Register Stored,
                                     const Address &Addr,
                                     MachineMemOperand *Memory) {
  if (!isOrdered(Memory))
    return startAccess(VT, Stored, Addr,
                       VT.isVector() ? Memory->getAlign() : Align());
  PendingInstr Access = emit(ARM::getOrderedAccess(VT.getStoreSize(), !Stored));
  return (Stored ? Access.use(Stored) : Access).use(emitAddress(Addr));
}

Register ARMEmitter::emitLoad(MVT VT, const Address &Addr,
                              MachineMemOperand *Memory) {
  return startAccess(VT, {}, Addr, Memory).mem(Memory).def();
}

void ARMEmitter::emitStore(MVT VT, Register Value, const Address &Addr,
                           MachineMemOperand *Memory) {
  startAccess(VT, Value, Addr, Memory).mem(Memory).insert();
}

void ARMEmitter::emitCopyBlock(Register To, Register From, unsigned Bytes,
                               Align) {
  emit(ARM::COPY_WORDS).use(To).use(From).imm(Bytes / 4).insert();
}

void ARMEmitter::emitFence(AtomicOrdering, SyncScope::ID Scope) {
  emit(Scope == SyncScope::SingleThread ? ARM::MEMBARRIER : ARM::DMB).insert();
}

RegisterPair ARMEmitter::splitPair(Register Pair) {
  ArrayRef<unsigned> Words = ST.getPairWords();
  Register Low = copy(&ARM::GPRRegClass, Pair, Words[0]);
  return {Low, copy(&ARM::GPRRegClass, Pair, Words[1])};
}

RegisterPair ARMEmitter::emitAtomicPairLoad(Register Pointer,
                                            MachineMemOperand *Memory) {
  return splitPair(emit(isOrdered(Memory) ? ARM::LDAEXD : ARM::LDREXD)
                       .use(Pointer)
                       .mem(Memory)
                       .def());
}

Register ARMEmitter::emitAtomicUpdate(AtomicRMWInst::BinOp Operation,
                                      Register Pointer, Register Value,
                                      MachineMemOperand *Memory) {
  return emit(ARM::ATOMIC_UPDATE)
      .use(Pointer)
      .use(Value)
      .imm(Operation)
      .imm(int64_t(Memory->getSize().getValue()))
      .mem(Memory)
      .def();
}

SmallVector<Register, 2>
ARMEmitter::emitCompareSwap(Register Pointer, ArrayRef<Register> Expected,
                            ArrayRef<Register> Desired,
                            MachineMemOperand *Memory) {
  if (Expected.size() == 1)
    return {emit(ARM::CMP_SWAP)
                .use(Desired[0])
                .use(Pointer)
                .use(Expected[0])
                .imm(int64_t(Memory->getSize().getValue()))
                .mem(Memory)
                .def()};
  Register Pair = join(&ARM::GPRPairRegClass, Desired, ST.getPairWords());
  auto [Low, High] = splitPair(emit(ARM::CMP_SWAP_64)
                                   .use(Pair)
                                   .use(Pointer)
                                   .use(Expected[0])
                                   .use(Expected[1])
                                   .mem(Memory)
                                   .def());
  return {Low, High};
}
