// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The operands of DBG_VALUEs, which have no say in the allocation. Each gets
// its value's slot if there is one, or else the register that holds the value
// there.

#ifndef LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_DESCRIPTIONS_H
#define LLVM_LIB_CODEGEN_ISELCOMMON_MACHINE_DESCRIPTIONS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace llvm::isel {

/// Steps are those of the backward walk.
class Descriptions {
public:
  /// \p Reg is none if the value is past its last use.
  void add(MachineOperand &Op, unsigned Step, MCRegister Reg) {
    if (!Reg)
      Waiting[Op.getReg()].push_back(Entries.size());
    Entries.push_back({&Op, Step, Reg});
  }

  bool isWaiting() const { return !Waiting.empty(); }
  /// \p V is made in \p Reg, and outlasts its last use until step \p Lost.
  void noteDefinition(Register V, MCRegister Reg, unsigned Lost) {
    for (unsigned Index : Waiting.lookup(V))
      if (Entries[Index].Step > Lost)
        Entries[Index].Reg = Reg;
    Waiting.erase(V);
  }

  void complete(const TargetRegisterInfo &TRI,
                function_ref<std::optional<int>(Register)> FindSlot) const {
    for (auto [Op, Step, Reg] : Entries) {
      if (!Op->isReg() || !Op->getReg().isVirtual())
        continue;
      unsigned Part = Op->getSubReg();
      if (std::optional<int> Slot = FindSlot(Op->getReg()); Slot && !Part) {
        updateDbgValueForSpill(*Op->getParent(), *Slot, Op->getReg());
        continue;
      }
      Op->setReg(Reg && Part ? TRI.getSubReg(Reg, Part) : Reg);
      Op->setSubReg(0);
    }
  }

private:
  struct Entry {
    MachineOperand *Op;
    unsigned Step;
    MCRegister Reg;
  };

  SmallVector<Entry, 0> Entries;
  DenseMap<Register, SmallVector<unsigned, 1>> Waiting;
};

} // namespace llvm::isel

#endif
