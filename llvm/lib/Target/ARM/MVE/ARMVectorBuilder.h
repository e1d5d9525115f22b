// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Writes MVE's instructions, and knows which registers hold each vector of a
// function.

#ifndef LLVM_LIB_TARGET_ARM_MVE_ARMVECTORBUILDER_H
#define LLVM_LIB_TARGET_ARM_MVE_ARMVECTORBUILDER_H

#include "MVE/ARMVectorUnit.h"
#include "Prepare/ARMCallBuilder.h"
#include "Select/ARMVectorSelector.h"

namespace llvm::ARM {

using Registers = SmallVector<Value *, 4>;

/// A vector in registers, as Packing describes.
struct Held {
  Registers Regs;
  unsigned Width;
  Filling Above = Filling::Any;
};

/// Lanes side by side in memory, with a predicate for each register, or none.
struct Run {
  Value *Pointer;
  unsigned Lanes, Bits;
  Align Alignment;
  Registers Masks = {};
};

/// A call that the builder has made.
struct Beats {
  static std::optional<Beats> of(Value *V, const ARMSubtarget &ST);

  unsigned Opcode;
  Registers Operands;
  Value *Mask;
};

class VectorBuilder final : public CallBuilder {
public:
  VectorBuilder(Function &F, const ARMSubtarget &ST);

  // ARMVectorBuilder.cpp
  /// Takes a scalar in place of a vector that repeats it, where it can.
  Value *call(unsigned Opcode, ArrayRef<Value *> Operands,
              Value *Mask = nullptr) override;
  /// The same for an instruction that does not read its result.
  Value *op(unsigned Opcode, ArrayRef<Value *> Sources);
  Value *splat(Value *Word, unsigned Width);
  /// The word that \p Reg repeats in lanes of \p Width, or null.
  Value *findScalar(Value *Reg, unsigned Width);
  Value *choose(Value *Mask, Value *IfTrue, Value *IfFalse);
  /// \p Reg as a vector of \p Lane, to which selectors can move scalars.
  Value *view(Value *Reg, Type *Lane);

  void define(Value *V, Held Place) { Places[V] = std::move(Place); }
  bool isDefined(Value *V) const { return Places.contains(V); }
  /// \p V has a Packing. If it has not been defined, plain IR converts it.
  Held get(Value *V);
  /// Its registers, with that above each lane.
  Registers get(Value *V, Filling Above);
  /// The same in places of \p Width bits, which may cut the lanes.
  Registers get(Value *V, unsigned Width, Filling Above);
  Registers getMasks(Value *V, unsigned Width);
  /// The way back to plain IR.
  Value *assemble(const Held &Place, Type *Ty);
  Value *toRegister(Value *Vector) override;
  Value *fromRegister(Value *Reg, Type *Ty) override;

  // ARMVectorMemory.cpp
  Registers load(const Run &From, unsigned Width, bool Signed);
  void store(const Run &To, const Held &Place);
  /// Lanes change their width, or their order, by way of the stack.
  Registers resize(ArrayRef<Value *> Regs, unsigned From, unsigned To,
                   bool Signed);
  Registers permute(ArrayRef<Value *> Sources, ArrayRef<int> Bytes);
  /// Lets accesses move their own pointers on.
  void addSteps(BasicBlock &BB);

  Type *const RegisterTy;

private:
  Held convert(Value *V);
  Value *convertMask(Value *V, unsigned First, unsigned Width);
  bool isUnused(Instruction &I) const override;
  Value *access(unsigned Opcode, const Run &Memory, unsigned Index,
                unsigned Width, Value *Stored);
  Run getScratch(unsigned Lanes, unsigned Bits);
  /// Notes that the stores since \p Before serve only \p Loads.
  void noteReaders(Instruction *Before, ArrayRef<Value *> Loads);
  void addStep(GetElementPtrInst &Next);

  Function &F;
  DenseMap<Value *, Held> Places;
  AllocaInst *Scratch = nullptr;
  DenseMap<Instruction *, SmallVector<WeakVH, 4>> Readers;
};

} // namespace llvm::ARM

#endif
