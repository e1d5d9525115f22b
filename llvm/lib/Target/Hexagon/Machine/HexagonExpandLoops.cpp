// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the pseudos that need new blocks: atomic loops and byval copies. It
// runs late, so that nothing lands between a locked load and its store.

#include "Hexagon.h"
#include "Select/HexagonSelectionRules.h"
#include "llvm/CodeGen/ISelCommon/CPU/LoopBuilder.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::Hexagon;
using isel::LoopBuilder;

static std::array<MachineOperand, 2> unless(Register Predicate) {
  return {MachineOperand::CreateReg(Predicate, /*isDef=*/false),
          MachineOperand::CreateImm(1)};
}

template <bool IsPair>
static void storeLocked(LoopBuilder &B, Register Address, Register Value) {
  B.repeatIf(unless(B.emit(IsPair ? STORED_locked : STOREW_locked)
                        .use(Address)
                        .use(Value)
                        .def(B.reg(1))));
}

template <bool IsPair> static void expandCompareSwap(LoopBuilder &B) {
  B.begin();
  Register Old =
      B.emit(IsPair ? LOADD_locked : LOADW_locked).use(B.reg(2)).def(B.reg(0));
  isel::PendingInstr Compare =
      B.emit(IsPair ? CMPEQ64 : CMPEQ).use(Old).use(B.reg(3));
  B.exitIf(unless((IsPair ? Compare : Compare.imm(0)).def(B.reg(1))));
  storeLocked<IsPair>(B, B.reg(2), B.reg(4));
}

template <bool IsPair> static void expandUpdate(LoopBuilder &B) {
  constexpr std::pair<AtomicRMWInst::BinOp, unsigned> Opcodes[] = {
      {AtomicRMWInst::Add, IsPair ? ADD64 : ADD},
      {AtomicRMWInst::Sub, IsPair ? SUB64 : SUB},
      {AtomicRMWInst::And, IsPair ? AND64 : AND},
      {AtomicRMWInst::Or, IsPair ? OR64 : OR},
      {AtomicRMWInst::Xor, IsPair ? XOR64 : XOR}};
  B.begin();
  Register Old =
      B.emit(IsPair ? LOADD_locked : LOADW_locked).use(B.reg(3)).def(B.reg(0));
  const auto *Row =
      find_if(Opcodes, [&](auto Each) { return Each.first == B.imm(5); });
  storeLocked<IsPair>(
      B, B.reg(3),
      Row == std::end(Opcodes)
          ? B.reg(4)
          : B.emit(Row->second).use(Old).use(B.reg(4)).def(B.reg(2)));
}

static void expandCopy(LoopBuilder &B) {
  constexpr int64_t MostUnrolled = 8;
  Register To = B.reg(0), From = B.reg(1), Left = B.reg(2);
  int64_t Bytes = B.imm(6), Unit = B.imm(7);
  const AccessForms &Load = getLoadForms(Unit), &Store = getStoreForms(Unit);
  if (Bytes <= MostUnrolled * Unit) {
    for (int64_t At = 0; At != Bytes; At += Unit)
      B.emit(Store.Offset)
          .use(To)
          .imm(At)
          .use(B.emit(Load.Offset).use(From).imm(At).def(Scratch))
          .insert();
    return;
  }
  B.emit(TFRI).imm(Bytes / Unit).def(Left);
  B.begin();
  B.emit(Load.Step).use(From).imm(Unit).insert({Scratch, From});
  B.emit(Store.Step).use(To).imm(Unit).use(Scratch).def(To);
  B.emit(ADDi).use(Left).imm(-1).def(Left);
  B.repeatIf(unless(B.emit(CMPEQi).use(Left).imm(0).imm(0).def(B.reg(3))));
}

static isel::LoopExpander getExpander(unsigned Opcode) {
  switch (Opcode) {
  case CMP_SWAP_32:
    return expandCompareSwap<false>;
  case CMP_SWAP_64:
    return expandCompareSwap<true>;
  case ATOMIC_UPDATE_32:
    return expandUpdate<false>;
  case ATOMIC_UPDATE_64:
    return expandUpdate<true>;
  case COPY_BLOCK:
    return expandCopy;
  default:
    return nullptr;
  }
}

bool Hexagon::expandLoops(MachineFunction &MF) {
  return isel::expandLoops(MF, {}, getExpander);
}
