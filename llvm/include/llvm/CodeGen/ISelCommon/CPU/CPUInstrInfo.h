// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// TargetInstrInfo's branch analysis, for a target with one conditional and one
// unconditional jump whose first operand is the target.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_CPUINSTRINFO_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_CPUINSTRINFO_H

#include "llvm/CodeGen/ISelCommon/Select/CommonInstrInfo.h"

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

template <class Generated>
class CPUInstrInfo : public CommonInstrInfo<Generated> {
public:
  CPUInstrInfo(unsigned CallSetup, unsigned CallEnd, Jumps Own)
      : CommonInstrInfo<Generated>(CallSetup, CallEnd), Own(Own) {}

  bool analyzeBranch(MachineBasicBlock &MBB, MachineBasicBlock *&Taken,
                     MachineBasicBlock *&Other,
                     SmallVectorImpl<MachineOperand> &Cond, bool) const final {
    return Own.analyze(MBB, Taken, Other, Cond);
  }
  unsigned removeBranch(MachineBasicBlock &MBB, int *) const final {
    return Own.remove(MBB);
  }

protected:
  Jumps Own;
};

/// For a function that has been emitted. Freeing each of its blocks would
/// otherwise search every table.
void dropJumpTables(MachineFunction &MF);

} // namespace llvm::isel

#endif
