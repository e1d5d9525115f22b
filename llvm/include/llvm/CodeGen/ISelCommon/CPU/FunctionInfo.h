// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the shared layer remembers about a function: where its arguments
// arrived, and which registers address its frame.

#ifndef LLVM_CODEGEN_ISELCOMMON_CPU_FUNCTIONINFO_H
#define LLVM_CODEGEN_ISELCOMMON_CPU_FUNCTIONINFO_H

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/ISelCommon/CPU/CallPlan.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::isel {

class MachineEmitter;

class FunctionInfo : public MachineFunctionInfo {
public:
  FunctionInfo(const Function &F, const TargetSubtargetInfo *);
  ~FunctionInfo() override;

  /// Plans the formal arguments and makes a fixed object for each in memory.
  const CallPlan &planFormals(MachineFunction &MF);
  const CallPlan &getFormals() const { return Formals; }
  /// What va_start stores in each word of a va_list: a frame index and an
  /// offset.
  ArrayRef<std::pair<int, int>> getVaListFields(MachineFunction &MF);

  MachineEmitter &getEmitter(MachineFunction &MF);

  /// Empty until CPUFrameLowering is first asked.
  struct FrameRegisters {
    MCRegister Frame, Base;
    /// Whether inline assembly overwrites the one, or the other, after all.
    bool FrameIsTaken, BaseIsTaken;
  };
  mutable std::optional<FrameRegisters> Pointers;
  /// The registers of the global register variables that it names, and whether
  /// its calls say yet that they use them.
  mutable SmallMapVector<Register, bool, 2> Variables;

private:
  CallPlan Formals;
  SmallVector<std::pair<int, int>, 3> VaListFields;
  std::unique_ptr<MachineEmitter> Emitter;
};

} // namespace llvm::isel

#endif
