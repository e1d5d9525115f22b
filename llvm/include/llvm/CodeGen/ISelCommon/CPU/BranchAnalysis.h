// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// TargetInstrInfo's branch analysis, for a target with one conditional and one
// unconditional jump whose first operand is the target.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_BRANCHANALYSIS_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_BRANCHANALYSIS_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace llvm::isel {

struct Jumps {
  unsigned Conditional, Unconditional;
  /// How many of the operands after the target make the condition.
  unsigned ConditionSize;

  bool analyze(MachineBasicBlock &MBB, MachineBasicBlock *&Taken,
               MachineBasicBlock *&Other,
               SmallVectorImpl<MachineOperand> &Cond) const;
  unsigned remove(MachineBasicBlock &MBB) const;
};

/// For a function that has been emitted. Freeing each of its blocks would
/// otherwise search every table.
void dropJumpTables(MachineFunction &MF);

} // namespace llvm::isel

#endif
