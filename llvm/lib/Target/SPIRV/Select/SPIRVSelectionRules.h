// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The choices that all three selectors read from a table, and the sequences
// that FastISel and GlobalISel share.

#ifndef LLVM_LIB_TARGET_SPIRV_SELECT_SPIRVSELECTIONRULES_H
#define LLVM_LIB_TARGET_SPIRV_SELECT_SPIRVSELECTIONRULES_H

#include "MCTargetDesc/SPIRVMCTargetDesc.h"
#include "llvm/CodeGen/ISelCommon/Select/InstrBuilder.h"
#include "llvm/IR/Instructions.h"
#include <variant>

namespace llvm::SPIRV {

struct Comparison {
  unsigned Opcode;
  bool SwapsOperands = false;
};
/// The predicate is neither FCMP_TRUE nor FCMP_FALSE.
Comparison getComparison(CmpInst::Predicate Predicate, bool OfBools);

/// An atomicrmw that is one instruction, in each selector's terms.
struct AtomicUpdate {
  unsigned Operation, Node, GenericOpcode, Opcode;
};
ArrayRef<AtomicUpdate> getAtomicUpdates();
const AtomicUpdate *findAtomicUpdate(unsigned AtomicUpdate::*Key,
                                     unsigned Value);

/// The instruction that zero-extends or truncates between two widths.
unsigned getResize(unsigned FromBits, unsigned ToBits);

/// Each result goes to a register that the caller has given its class.
class Emitter : public isel::InstrBuilder {
public:
  explicit Emitter(MachineFunction &MF) : InstrBuilder(MF, {}) {}

  /// A lane's number, if it is constant and in range, or its register.
  using Lane = std::variant<uint64_t, Register>;

  Register emitCompare(Register Result, CmpInst::Predicate Predicate,
                       Register L, Register R);
  Register emitExtract(Register Result, Register Vector, Lane Which);
  Register emitInsert(Register Result, Register Vector, Register Value,
                      Lane Which);
  Register emitShuffle(Register Result, Register L, Register R,
                       ArrayRef<int> Mask);
  Register emitVector(Register Result, ArrayRef<Register> Lanes);
  /// \p Result may be null.
  void emitCall(Register Result, const GlobalValue *Callee,
                ArrayRef<Register> Args);
  void emitReturn(ArrayRef<Register> Results);
};

} // namespace llvm::SPIRV

#endif
