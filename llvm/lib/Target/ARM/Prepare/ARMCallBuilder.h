// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes IR that calls ARM's instructions, and clears away what comes to be
// unused.

#ifndef LLVM_LIB_TARGET_ARM_PREPARE_ARMCALLBUILDER_H
#define LLVM_LIB_TARGET_ARM_PREPARE_ARMCALLBUILDER_H

#include "ARMSubtarget.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/CodeGen/ISelCommon/IR/InstructionCalls.h"

namespace llvm::ARM {

/// A vector register is a vector of words to these calls, and a predicate is a
/// word.
class CallBuilder : public IRBuilder<TargetFolder, IRBuilderCallbackInserter> {
public:
  CallBuilder(Function &F, const ARMSubtarget &ST);
  CallBuilder(const CallBuilder &) = delete;
  CallBuilder &operator=(const CallBuilder &) = delete;
  virtual ~CallBuilder() = default;

  /// Several results come as a structure. A \p Mask becomes the predicate.
  virtual Value *call(unsigned Opcode, ArrayRef<Value *> Operands,
                      Value *Mask = nullptr);
  /// The instruction that \p Row names for \p Call, with a result of its type.
  Value *callRow(const isel::IntrinsicRow &Row, CallBase &Call);

  /// Between a vector and its register.
  virtual Value *toRegister(Value *Vector);
  virtual Value *fromRegister(Value *Reg, Type *Ty);
  /// The bits of a scalar as a word, and back.
  Value *toWord(Value *V);
  Value *fromWord(Value *Word, Type *Ty);
  /// The doubleword whose words \p Pair has, and the reverse.
  Value *join(Value *Pair);
  SmallVector<Value *, 4> split(Value *Doubleword);

  /// Has \p I go too, if it comes to be unused.
  void adopt(Instruction &I) { Made.push_back(&I); }
  void eraseUnused();

  const ARMSubtarget &ST;

protected:
  virtual bool isUnused(Instruction &I) const;

  const MCInstrDesc &describe(unsigned Opcode) const {
    return ST.getInstrInfo()->get(Opcode);
  }

private:
  /// The type of an operand's register, or of each member if that is a tuple.
  std::pair<Type *, unsigned> getType(const MCOperandInfo &Operand);
  Value *toOperand(Value *V, Type *Ty);
  Value *toResult(Value *Reg, Type *Ty);

  SmallVector<WeakVH, 0> Made;
};

} // namespace llvm::ARM

#endif
