// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the late pseudos: atomic loops, byval copies, and the moves of
// doubles that a unit lacks. It runs last, so that nothing lands between an
// exclusive load and its store.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/ISelCommon/CPU/LoopBuilder.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using isel::LoopBuilder;

/// An access keeps its ordering only where no fence has taken that over.
static std::pair<unsigned, unsigned> getExclusives(const LoopBuilder &B,
                                                   int64_t Bytes) {
  using namespace ARM;
  constexpr unsigned Loads[][2] = {
      {LDREXB, LDAEXB}, {LDREXH, LDAEXH}, {LDREXW, LDAEX}, {LDREXD, LDAEXD}};
  constexpr unsigned Stores[][2] = {
      {STREXB, STLEXB}, {STREXH, STLEXH}, {STREXW, STLEX}, {STREXD, STLEXD}};
  auto Is = [&](bool (*Test)(AtomicOrdering)) {
    ArrayRef<MachineMemOperand *> Accesses = B.getPseudo().memoperands();
    return B.getSubtarget<ARMSubtarget>().hasFeature(FeatureAcquire) &&
           (Accesses.empty() ||
            any_of(Accesses, [&](const MachineMemOperand *Access) {
              return Test(Access->getMergedOrdering());
            }));
  };
  return {Loads[Log2_64(Bytes)][Is(isAcquireOrStronger)],
          Stores[Log2_64(Bytes)][Is(isReleaseOrStronger)]};
}

static MachineOperand notEqual() { return MachineOperand::CreateImm(ARM::NE); }

/// Closes an atomic loop by trying to store \p Value.
static void storeExclusive(LoopBuilder &B, unsigned Opcode, Register Value) {
  B.emit(Opcode).use(Value).use(B.reg(3)).def(B.reg(1));
  B.emit(ARM::CMPri).use(B.reg(1)).imm(0).insert();
  B.repeatIf(notEqual());
}

static void expandCompareSwap(LoopBuilder &B) {
  auto [Load, Store] = getExclusives(B, B.imm(5));
  B.begin();
  B.emit(Load).use(B.reg(3)).def(B.reg(0));
  B.emit(ARM::CMPrr).use(B.reg(0)).use(B.reg(4)).insert();
  B.exitIf(notEqual());
  storeExclusive(B, Store, B.reg(2));
}

static void expandPairCompareSwap(LoopBuilder &B) {
  ArrayRef<unsigned> Words = B.getSubtarget<ARMSubtarget>().getPairWords();
  auto [Load, Store] = getExclusives(B, 8);
  B.begin();
  B.emit(Load).use(B.reg(3)).def(B.reg(0));
  B.emit(ARM::CMPrr).use(B.half(0, Words[0])).use(B.reg(4)).insert();
  B.emit(ARM::CMPrr)
      .use(B.half(0, Words[1]))
      .use(B.reg(5))
      .when(ARM::EQ)
      .insert();
  B.exitIf(notEqual());
  storeExclusive(B, Store, B.reg(2));
}

static void expandUpdate(LoopBuilder &B) {
  constexpr std::pair<AtomicRMWInst::BinOp, unsigned> Opcodes[] = {
      {AtomicRMWInst::Add, ARM::ADDrr},
      {AtomicRMWInst::Sub, ARM::SUBrr},
      {AtomicRMWInst::And, ARM::ANDrr},
      {AtomicRMWInst::Or, ARM::ORRrr},
      {AtomicRMWInst::Xor, ARM::EORrr}};
  auto [Load, Store] = getExclusives(B, B.imm(6));
  B.begin();
  B.emit(Load).use(B.reg(3)).def(B.reg(0));
  // An exchange stores its operand as it is.
  Register Value = B.reg(4);
  for (auto [Operation, Opcode] : Opcodes)
    if (Operation == B.imm(5))
      Value = B.emit(Opcode).use(B.reg(0)).use(Value).def(B.reg(2));
  storeExclusive(B, Store, Value);
}

static void expandCopy(LoopBuilder &B) {
  constexpr int64_t MostUnrolled = 8;
  Register To = B.reg(0), From = B.reg(1), Word = B.reg(2), Left = B.reg(3);
  int64_t Count = B.imm(6);
  if (Count <= MostUnrolled) {
    for (int64_t I = 0; I != Count; ++I) {
      B.emit(ARM::LDRi).use(From).imm(4 * I).def(Word);
      B.emit(ARM::STRi).use(Word).use(To).imm(4 * I).insert();
    }
    return;
  }
  ARMBuilder(B.getPseudo()).moveImmediate(Left, int32_t(Count));
  B.begin();
  bool IsThumb1 = B.getSubtarget<ARMSubtarget>().isThumb1();
  B.emit(IsThumb1 ? ARM::tLDR_POST : ARM::LDR_POST)
      .use(From)
      .imm(4)
      .insert({Word, From});
  B.emit(IsThumb1 ? ARM::tSTR_POST : ARM::STR_POST)
      .use(Word)
      .use(To)
      .imm(4)
      .def(To);
  B.emit(ARM::SUBri).use(Left).imm(1).setFlags().def(Left);
  B.repeatIf(notEqual());
}

static isel::LoopExpander getExpander(unsigned Opcode) {
  switch (Opcode) {
  case ARM::CMP_SWAP:
    return expandCompareSwap;
  case ARM::CMP_SWAP_64:
    return expandPairCompareSwap;
  case ARM::ATOMIC_UPDATE:
    return expandUpdate;
  case ARM::COPY_WORDS:
    return expandCopy;
  default:
    return nullptr;
  }
}

/// A single-precision unit moves a double in halves.
static void splitDoubleMove(MachineInstr &MI) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  unsigned Predicate = MI.findFirstPredOperandIdx();
  for (unsigned Half : {ARM::ssub_0, ARM::ssub_1}) {
    const MachineOperand &From = MI.getOperand(Predicate - 1);
    MachineInstrBuilder Move =
        BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                MI.getMF()->getSubtarget().getInstrInfo()->get(ARM::VMOVS),
                TRI.getSubReg(MI.getOperand(0).getReg(), Half));
    Move.addReg(TRI.getSubReg(From.getReg(), Half),
                getUndefRegState(From.isUndef()))
        .add(MI.getOperand(Predicate))
        .addReg(MI.getOperand(Predicate + 1).getReg());
  }
  MI.eraseFromParent();
}

bool ARM::expandLoops(MachineFunction &MF) {
  if (MF.getSubtarget<ARMSubtarget>().getTargetLowering()->onlyMovesDoubles())
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        if (MI.getOpcode() == VMOVD || MI.getOpcode() == VMOVCCD)
          splitDoubleMove(MI);
  return isel::expandLoops(MF, ARMBuilder::Predicates, getExpander);
}
