// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Expands a pseudo into a loop, after register allocation.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_LOOPBUILDER_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_LOOPBUILDER_H

#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"

namespace llvm::isel {

/// Splits a block at a pseudo into what comes before it, a loop, and the rest.
/// Conditions are those of TargetInstrInfo::insertBranch().
class LoopBuilder : public InstrBuilder {
public:
  LoopBuilder(MachineInstr &Pseudo, Predication Predicates);

  MachineInstr &getPseudo() const { return Pseudo; }
  Register reg(unsigned Index) const {
    return Pseudo.getOperand(Index).getReg();
  }
  int64_t imm(unsigned Index) const {
    return Pseudo.getOperand(Index).getImm();
  }
  Register half(unsigned Index, unsigned SubReg) const;

  void begin();
  void exitIf(ArrayRef<MachineOperand> Condition);
  /// Ends the loop.
  void repeatIf(ArrayRef<MachineOperand> Condition);

private:
  MachineBasicBlock *addBlock();
  void continueInNewBlock();
  void branch(ArrayRef<MachineOperand> Condition, MachineBasicBlock *Target);

  MachineInstr &Pseudo;
  MachineBasicBlock *Exit = nullptr;
  SmallVector<MachineBasicBlock *, 3> Blocks;
};

using LoopExpander = void (*)(LoopBuilder &);

/// Replaces each instruction whose opcode has an expander.
bool expandLoops(MachineFunction &MF, InstrBuilder::Predication Predicates,
                 function_ref<LoopExpander(unsigned)> GetExpander);

} // namespace llvm::isel

#endif
