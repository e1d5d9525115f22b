// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A block ends in a conditional jump, an unconditional one, both or neither.

#include "llvm/CodeGen/ISelCommon/CPU/CPUInstrInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"

using namespace llvm;
using namespace llvm::isel;

bool Jumps::analyze(MachineBasicBlock &MBB, MachineBasicBlock *&Taken,
                    MachineBasicBlock *&Other,
                    SmallVectorImpl<MachineOperand> &Cond) const {
  Taken = Other = nullptr;
  for (MachineInstr &MI : MBB.terminators()) {
    if (MI.isDebugInstr())
      continue;
    if (MI.isBundled())
      return true;
    if (MI.getOpcode() == Conditional && !Taken) {
      Taken = MI.getOperand(0).getMBB();
      Cond.append(MI.operands_begin() + 1,
                  MI.operands_begin() + 1 + ConditionSize);
    } else if (MI.getOpcode() == Unconditional && !Other &&
               (!Taken || !Cond.empty())) {
      (Taken ? Other : Taken) = MI.getOperand(0).getMBB();
    } else {
      return true;
    }
  }
  return false;
}

unsigned Jumps::remove(MachineBasicBlock &MBB) const {
  for (unsigned Count = 0;; ++Count) {
    MachineBasicBlock::iterator Last = MBB.getLastNonDebugInstr();
    if (Last == MBB.end() || Count == 2 ||
        !(Last->getOpcode() == Conditional ||
          (Last->getOpcode() == Unconditional && !Count)))
      return Count;
    Last->eraseFromParent();
  }
}

void isel::dropJumpTables(MachineFunction &MF) {
  if (MachineJumpTableInfo *Tables = MF.getJumpTableInfo())
    for (size_t Index = 0; Index != Tables->getJumpTables().size(); ++Index)
      Tables->RemoveJumpTable(Index);
}
