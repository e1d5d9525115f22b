// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands the pseudos that need new blocks: atomic loops and byval copies. It
// runs last, so that nothing lands between an exclusive load and its store.

#include "ARM.h"
#include "ARMBuilder.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace {

/// Splits a block at a pseudo into what comes before it, a loop, and the rest.
class LoopBuilder : public ARMBuilder {
public:
  explicit LoopBuilder(MachineInstr &Pseudo)
      : ARMBuilder(Pseudo), Pseudo(Pseudo) {}

  Register reg(unsigned Index) const {
    return Pseudo.getOperand(Index).getReg();
  }
  int64_t imm(unsigned Index) const {
    return Pseudo.getOperand(Index).getImm();
  }
  Register half(unsigned Index, unsigned SubReg) const {
    return TRI.getSubReg(reg(Index), SubReg);
  }

  void begin() {
    Exit = addBlock();
    Exit->splice(Exit->end(), MBB, std::next(InsertPt), MBB->end());
    Exit->transferSuccessors(MBB);
    continueInNewBlock();
  }
  void exitIf(ARM::CondCode Code) {
    branch(Code, Exit);
    continueInNewBlock();
  }
  void repeatIf(ARM::CondCode Code) {
    branch(Code, Blocks[1]);
    MBB->addSuccessor(Exit);
    std::reverse(Blocks.begin() + 1, Blocks.end());
    fullyRecomputeLiveIns(Blocks);
  }
  /// Closes an atomic loop by trying to store \p Value.
  void storeExclusive(unsigned Opcode, Register Value, Register Address) {
    emit(Opcode).use(Value).use(Address).def(reg(1));
    emit(ARM::CMPri).use(reg(1)).imm(0).insert();
    repeatIf(ARM::NE);
  }

private:
  MachineBasicBlock *addBlock() {
    Blocks.push_back(MF.CreateMachineBasicBlock(MBB->getBasicBlock()));
    MF.insert(std::next(MBB->getIterator()), Blocks.back());
    return Blocks.back();
  }
  void continueInNewBlock() {
    MachineBasicBlock *Next = addBlock();
    MBB->addSuccessor(Next);
    setInsertPoint(*Next, Next->end());
  }
  void branch(ARM::CondCode Code, MachineBasicBlock *Target) {
    emit(ARM::Bcc).block(Target).when(Code).insert();
    MBB->addSuccessor(Target);
  }

  MachineInstr &Pseudo;
  MachineBasicBlock *Exit = nullptr;
  SmallVector<MachineBasicBlock *, 3> Blocks;
};

struct ARMExpandLoops : MachineFunctionPass {
  static char ID;
  ARMExpandLoops() : MachineFunctionPass(ID) {}
  bool runOnMachineFunction(MachineFunction &MF) override;
};

} // namespace

char ARMExpandLoops::ID;
INITIALIZE_PASS(ARMExpandLoops, "arm-expand-loops",
                "Expand ARM atomic and copy loops", false, false)

FunctionPass *llvm::createARMExpandLoopsPass() { return new ARMExpandLoops(); }

static std::pair<unsigned, unsigned> getExclusives(int64_t Bytes) {
  if (Bytes == 1)
    return {ARM::LDREXB, ARM::STREXB};
  if (Bytes == 2)
    return {ARM::LDREXH, ARM::STREXH};
  return {ARM::LDREXW, ARM::STREXW};
}

static void expandCompareSwap(LoopBuilder &B) {
  auto [Load, Store] = getExclusives(B.imm(5));
  B.begin();
  B.emit(Load).use(B.reg(3)).def(B.reg(0));
  B.emit(ARM::CMPrr).use(B.reg(0)).use(B.reg(4)).insert();
  B.exitIf(ARM::NE);
  B.storeExclusive(Store, B.reg(2), B.reg(3));
}

static void expandPairCompareSwap(LoopBuilder &B) {
  B.begin();
  B.emit(ARM::LDREXD).use(B.reg(3)).def(B.reg(0));
  B.emit(ARM::CMPrr).use(B.half(0, ARM::gsub_0)).use(B.reg(4)).insert();
  B.emit(ARM::CMPrr)
      .use(B.half(0, ARM::gsub_1))
      .use(B.reg(5))
      .when(ARM::EQ)
      .insert();
  B.exitIf(ARM::NE);
  B.storeExclusive(ARM::STREXD, B.reg(2), B.reg(3));
}

static void expandUpdate(LoopBuilder &B) {
  constexpr std::pair<AtomicRMWInst::BinOp, unsigned> Opcodes[] = {
      {AtomicRMWInst::Add, ARM::ADDrr},
      {AtomicRMWInst::Sub, ARM::SUBrr},
      {AtomicRMWInst::And, ARM::ANDrr},
      {AtomicRMWInst::Or, ARM::ORRrr},
      {AtomicRMWInst::Xor, ARM::EORrr}};
  auto [Load, Store] = getExclusives(B.imm(6));
  B.begin();
  B.emit(Load).use(B.reg(3)).def(B.reg(0));
  // An exchange stores its operand as it is.
  Register Value = B.reg(4);
  for (auto [Operation, Opcode] : Opcodes)
    if (Operation == B.imm(5))
      Value = B.emit(Opcode).use(B.reg(0)).use(Value).def(B.reg(2));
  B.storeExclusive(Store, Value, B.reg(3));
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
  B.emit(ARM::MOVi32).imm(Count).def(Left);
  B.begin();
  B.emit(ARM::LDR_POST).use(From).imm(4).insert({Word, From});
  B.emit(ARM::STR_POST).use(Word).use(To).imm(4).def(To);
  B.emit(ARM::SUBri).use(Left).imm(1).setFlags().def(Left);
  B.repeatIf(ARM::NE);
}

static void (*getExpander(unsigned Opcode))(LoopBuilder &) {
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

bool ARMExpandLoops::runOnMachineFunction(MachineFunction &MF) {
  SmallVector<MachineInstr *, 8> Pseudos;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (getExpander(MI.getOpcode()))
        Pseudos.push_back(&MI);
  // From the end, so that each split moves only the instructions up to the
  // last.
  for (MachineInstr *Pseudo : reverse(Pseudos)) {
    LoopBuilder B(*Pseudo);
    getExpander(Pseudo->getOpcode())(B);
    Pseudo->eraseFromParent();
  }
  return !Pseudos.empty();
}
