// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The errata of gfx11 and gfx12 that s_waitcnt_depctr works around: an ALU's
// result is read before it has arrived.

#ifndef LLVM_TOOLS_AMDGPU_SIM_ALUHAZARDS_H
#define LLVM_TOOLS_AMDGPU_SIM_ALUHAZARDS_H

#include "Instruction.h"
#include <bitset>

namespace sim {

class AluHazards {
public:
  /// Faults if the instruction comes too soon, and notes what it starts.
  void issue(const Wave &W, const Instruction &I, bool ChecksScalars);
  /// Takes the operand of s_waitcnt_depctr.
  void wait(unsigned Counters);

private:
  using Scalars = std::bitset<Ttmp0>;

  struct VectorWrite {
    const Instruction *By;
    /// How often the scalar unit had written exec by then.
    uint64_t ExecWrites;
  };

  static Scalars collect(ArrayRef<Operand> Operands);
  void checkTranscendentals(const Wave &W, const Instruction &I) const;
  void checkForwarding(const Wave &W, const Instruction &I) const;
  void trackVectors(const Wave &W, const Instruction &I);
  void checkScalars(const Wave &W, const Instruction &I, Scalars Late) const;
  void trackMasks(const Wave &W, const Instruction &I);
  void trackScalars(const Wave &W, const Instruction &I);
  void noteWrites(const Wave &W, const Instruction &I);

  /// The vector unit's last instructions since it was idle, the newest first.
  llvm::SmallVector<VectorWrite, 9> Recent;
  uint64_t ExecWrites = 0;
  /// The scalars whose reading by the vector unit makes later writes late.
  Scalars Watched;
  /// Those that each unit has written since, and that nothing has waited for.
  Scalars BySalu, ByValu;
  const Instruction *Writers[Ttmp0] = {};
};

} // namespace sim

#endif
