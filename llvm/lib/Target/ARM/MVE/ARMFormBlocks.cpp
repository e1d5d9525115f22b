// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// ARMv8.1-M's own ways with conditions. Vector instructions that have a
// predicate go into VPT blocks, and a move that may be overwritten becomes a
// choice.

#include "ARM.h"
#include "ARMSubtarget.h"
#include "MVE/ARMVectorUnit.h"
#include "Machine/ARMBuilder.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::ARM;

static bool isCovered(const MachineInstr &MI) {
  return isBeatwise(MI.getDesc()) &&
         MI.getOperand(MI.getDesc().getNumOperands() - 2).getImm() == Then;
}

/// Returns the mask of a block for \p First. A comparison just before it opens
/// the block itself.
static MachineOperand &openBlock(MachineInstr &First) {
  ARMBuilder B(First);
  MachineBasicBlock &MBB = *First.getParent();
  MachineInstr &Before =
      &First == &MBB.front()
          ? First
          : *prev_nodbg(First.getIterator(), MBB.instr_begin());
  const Relative *Opening =
      isCovered(Before)
          ? nullptr
          : findRelative(Before.getOpcode(), Relation::OpeningBlock);
  if (!Opening)
    return B.emit(qVPST).imm(8).insert()->getOperand(0);
  MachineInstrBuilder Test = B.emit(Opening->To)
                                 .add(Before.getOperand(1))
                                 .add(Before.getOperand(2))
                                 .imm(8)
                                 .insert({VPR});
  Before.eraseFromParent();
  return Test->getOperand(3);
}

static void addVPTBlocks(MachineBasicBlock &MBB) {
  MachineOperand *Mask = nullptr;
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    if (!isCovered(MI))
      Mask = nullptr;
    else if (Mask && Mask->getImm() != 1)
      Mask->setImm(Mask->getImm() / 2);
    else
      Mask = &openBlock(MI);
  }
}

/// The register that a move copies, where zr stands for a constant that is 0,
/// 1 or -1; and the choice whose second source comes to that.
static std::pair<Register, unsigned> findSource(const MachineOperand &Source) {
  if (Source.isReg())
    return {GPRorZRRegClass.contains(Source.getReg()) ? Source.getReg()
                                                      : Register(),
            CSEL};
  if (!Source.isImm() || Source.getImm() < -1 || Source.getImm() > 1)
    return {};
  return {ZR, Source.getImm() == 0   ? CSEL
              : Source.getImm() == 1 ? CSINC
                                     : CSINV};
}

/// Joins a conditional move with the move that gave its other value.
static void formChoice(MachineInstr &Move, const ARMSubtarget &ST) {
  const TargetRegisterInfo *TRI = ST.getRegisterInfo();
  Register Result = Move.getOperand(0).getReg();
  auto Earlier = make_range(std::next(Move.getReverseIterator()),
                            Move.getParent()->instr_rend());
  auto Touches = [&](const MachineInstr &MI) {
    return MI.readsRegister(Result, TRI) || MI.modifiesRegister(Result, TRI);
  };
  SmallVector<MachineInstr *, 4> Between;
  MachineInstr *First = nullptr;
  for (MachineInstr &MI :
       instructionsWithoutDebug(Earlier.begin(), Earlier.end())) {
    if (Touches(MI))
      First = &MI;
    if (First || Between.size() == 4)
      break;
    Between.push_back(&MI);
  }
  if (!First || !is_contained({MOVr, MOVi}, First->getOpcode()) ||
      First->getOperand(0).getReg() != Result ||
      ST.getInstrInfo()->isPredicated(*First) ||
      First->definesRegister(CPSR, TRI) || Move.definesRegister(CPSR, TRI))
    return;

  std::pair Chosen = findSource(Move.getOperand(2)),
            Other = findSource(First->getOperand(1));
  auto Code = CondCode(Move.getOperand(3).getImm());
  if (!Chosen.first || !Other.first || Chosen.first == Result ||
      any_of(Between, [&](MachineInstr *MI) {
        return Other.first != ZR && MI->modifiesRegister(Other.first, TRI);
      }))
    return;
  if (Chosen.second != CSEL) {
    std::swap(Chosen, Other);
    Code = invert(Code);
  }
  if (Chosen.second != CSEL)
    return;
  ARMBuilder B(Move);
  B.inheritUndefs(Move);
  if (First->getOperand(1).isReg() && First->getOperand(1).isUndef())
    return;
  B.emit(Other.second).use(Chosen.first).use(Other.first).imm(Code).def(Result);
  for_each(Between, std::mem_fn(&MachineInstr::clearKillInfo));
  First->eraseFromParent();
  Move.eraseFromParent();
}

bool ARM::formBlocks(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (!ST.hasFeature(FeatureV81M))
    return false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.getOpcode() == MOVCCr || MI.getOpcode() == MOVCCi)
        formChoice(MI, ST);
    addVPTBlocks(MBB);
  }
  return true;
}
