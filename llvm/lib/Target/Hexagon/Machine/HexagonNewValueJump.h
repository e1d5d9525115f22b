// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A comparison and its jump as one instruction, which tests a new value.

#ifndef LLVM_LIB_TARGET_HEXAGON_MACHINE_HEXAGONNEWVALUEJUMP_H
#define LLVM_LIB_TARGET_HEXAGON_MACHINE_HEXAGONNEWVALUEJUMP_H

#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::Hexagon {

struct NewValueJump {
  /// The jump that does the work of \p Compare, of whose registers exactly one
  /// has to be new.
  static std::optional<NewValueJump> find(const MachineInstr &Compare,
                                          function_ref<bool(Register)> IsNew);
  /// Takes the place of \p Jump, and erases \p Compare.
  MachineInstr &replace(MachineInstr &Jump, MachineInstr &Compare) const;

  unsigned Opcode;
  Register Tested;
  MachineOperand Other;
};

} // namespace llvm::Hexagon

#endif
